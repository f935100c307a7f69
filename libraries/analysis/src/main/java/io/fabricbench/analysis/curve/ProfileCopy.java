package io.fabricbench.analysis.curve;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.document.Origin;
import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.json.Fields;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.profile.Profile;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.range.ProfileFit;
import io.fabricbench.experiment.report.ProfileListing;
import io.fabricbench.experiment.report.Value;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A profile's values as text, so that nothing that is saved or released later changes them.
 *
 * @param name the profile's name, or its path as it was given
 */
record ProfileCopy(
        String name, boolean builtIn, String text, @Nullable ProfileFit fit) {
    /** @throws BadInput if there is no such profile */
    static ProfileCopy find(String profile, FileResolver files, ProfileStore saved) {
        Profile found = new Profiles(Model.EMULATOR, PlanLimits.DEFAULT.document(), files, saved).find(profile);
        ProfileText copy = new ProfileText(found.description(), found.sources(), null);
        for (Value value : ProfileListing.values(found, Model.EMULATOR)) {
            Origin origin = value.resolved().place().origin();
            if (origin != Origin.DEFAULT) {
                copy.put(
                        origin,
                        value.path(),
                        Objects.requireNonNull(value.resolved().data()));
            }
        }
        return new ProfileCopy(found.name(), found.builtIn(), copy.toString(), found.fit());
    }

    static ProfileCopy fromJson(Map<String, Object> json) {
        return new ProfileCopy(
                String.valueOf(json.get("name")),
                Boolean.TRUE.equals(json.get("built_in")),
                String.valueOf(json.get("profile")),
                json.get("fit") == null ? null : ProfileFit.fromJson(Json.mapping(json.get("fit"))));
    }

    Fields toJson() {
        return new Fields()
                .with("name", name)
                .with("built_in", builtIn)
                .with("profile", text)
                .with("fit", fit == null ? null : fit.toJson());
    }
}
