package io.fabricbench.gateway.catalogue;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.profile.ProfileStore;
import io.fabricbench.experiment.profile.Profiles;
import io.fabricbench.experiment.report.ProfileListing;
import io.fabricbench.gateway.problem.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Passes on what {@code fabricbench profiles} shows. The records declare it for the OpenAPI document. */
@RestController
@RequestMapping("/api/v1/profiles")
@Tag(name = "catalogue")
final class ProfileController {
    record ProfileList(List<ProfileSummary> items) {}

    record ProfileSummary(String name, String description, boolean builtIn) {}

    record Profile(String name, String description, boolean builtIn, List<String> sources, List<ProfileValue> values) {}

    record ProfileValue(
            @Schema(description = "The dotted path of the key.")
            String path,

            Object value,
            String unit,

            @Schema(description = "Where the value comes from.")
            String origin,

            String meaning) {}

    @GetMapping
    @Operation(summary = "List the profiles")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = ProfileList.class)))
    Map<String, Object> listProfiles() {
        return Map.of("items", ProfileListing.all(Model.EMULATOR));
    }

    @GetMapping("/{name}")
    @Operation(summary = "Get a profile, with each value's unit and origin")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = Profile.class)))
    Map<String, Object> getProfile(@PathVariable String name) {
        Profiles profiles = new Profiles(
                Model.EMULATOR, PlanLimits.DEFAULT.document(), CatalogueController.NO_FILES, ProfileStore.NONE);
        try {
            return ProfileListing.of(profiles.find(name), Model.EMULATOR);
        } catch (BadInput unknown) {
            throw new Refusal(HttpStatus.NOT_FOUND, String.valueOf(unknown.getMessage()));
        }
    }
}
