package io.fabricbench.gateway.access;

import io.fabricbench.protocol.environment.Variables;
import java.util.Optional;

/** How callers prove who they are. */
record AccessSettings(Optional<String> adminToken, Optional<Oidc> oidc) {

    /** The provider whose JWTs are accepted. Its keys are discovered from the issuer unless {@code jwksUrl} is set. */
    record Oidc(
            String issuer,
            Optional<String> jwksUrl,
            String audience,
            String ownerClaim,
            String groupsClaim,
            Optional<String> adminGroup) {}

    static AccessSettings of(Variables variables) {
        return new AccessSettings(
                variables.text("FABRICBENCH_ADMIN_TOKEN"),
                variables
                        .text("FABRICBENCH_OIDC_ISSUER")
                        .map(issuer -> new Oidc(
                                issuer,
                                variables.text("FABRICBENCH_OIDC_JWKS_URL"),
                                variables.text("FABRICBENCH_OIDC_AUDIENCE").orElse("fabricbench"),
                                variables.text("FABRICBENCH_OIDC_OWNER_CLAIM").orElse("sub"),
                                variables.text("FABRICBENCH_OIDC_GROUPS_CLAIM").orElse("groups"),
                                variables.text("FABRICBENCH_OIDC_ADMIN_GROUP"))));
    }

    boolean authentication() {
        return adminToken.isPresent() || oidc.isPresent();
    }

    @Override
    public String toString() {
        return "AccessSettings[" + oidc + "]";
    }
}
