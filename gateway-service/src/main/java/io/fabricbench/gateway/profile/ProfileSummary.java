package io.fabricbench.gateway.profile;

import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.v1.ProfileInfo;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record ProfileSummary(
        String name,
        String description,
        boolean builtIn,

        @Schema(description = "Null for a built-in profile.") @Nullable
        String owner,

        @Schema(description = "When it was last saved; null for a built-in profile.") @Nullable
        Instant updatedAt) {
    static ProfileSummary ofBuiltIn(String name, String description) {
        return new ProfileSummary(name, description, true, null, null);
    }

    static ProfileSummary of(ProfileInfo saved) {
        return new ProfileSummary(
                saved.getName(),
                saved.getDescription(),
                false,
                saved.getOwner(),
                Backend.instant(saved.getUpdatedAt()));
    }
}
