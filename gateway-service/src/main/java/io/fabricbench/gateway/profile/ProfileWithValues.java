package io.fabricbench.gateway.profile;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.profile.Profile;
import io.fabricbench.experiment.report.ProfileListing;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** What {@code fabricbench profiles NAME} shows, and the profile's file. */
@Schema(name = "Profile")
record ProfileWithValues(
        @JsonUnwrapped ProfileSummary summary,
        List<String> sources,
        List<ProfileValue> values,
        @Schema(description = "The profile's file.") String text) {
    record ProfileValue(
            @Schema(description = "The dotted path of the key.")
            String path,

            Object value,
            String unit,

            @Schema(description = "Where the value comes from.")
            String origin,

            String meaning,

            @Schema(description = "The value as an experiment would write it, such as `4KiB`.")
            String text) {}

    static ProfileWithValues of(ProfileSummary summary, Profile profile, String text) {
        List<ProfileValue> values = ProfileListing.values(profile, Model.EMULATOR).stream()
                .map(value -> new ProfileValue(
                        value.path(), value.shown(), value.unit(), value.origin(), value.meaning(), value.text()))
                .toList();
        return new ProfileWithValues(summary, profile.sources(), values, text);
    }
}
