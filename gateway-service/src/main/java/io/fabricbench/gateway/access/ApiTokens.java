package io.fabricbench.gateway.access;

import java.util.Optional;

/** The tokens that admins have issued. */
public interface ApiTokens {
    /** Whose token this is, unless it is unknown or revoked. */
    Optional<Caller> holder(String token);
}
