package io.fabricbench.gateway.access;

import io.fabricbench.gateway.problem.Refusal;
import io.swagger.v3.oas.annotations.media.Schema;
import org.springframework.http.HttpStatus;

@Schema(description = "Who made the request.")
public record Caller(
        @Schema(description = "The name under which their experiments are filed.")
        String owner,

        @Schema(description = "Whether they may change what others own, and create tokens.")
        boolean admin,

        @Schema(description = "False when the gateway asks nobody for a token.")
        boolean authentication) {

    static final Caller LOCAL = new Caller("local", true, false);
    static final Caller ADMIN = new Caller("admin", true, true);

    /** For the scheduler, which knows the owners and so enforces who may change an experiment. */
    public io.fabricbench.protocol.v1.Caller message() {
        return io.fabricbench.protocol.v1.Caller.newBuilder()
                .setOwner(owner)
                .setAdmin(admin)
                .build();
    }

    public void mustBeAdmin(String act) {
        if (!admin) {
            throw new Refusal(HttpStatus.FORBIDDEN, "Only an admin may " + act + ".");
        }
    }
}
