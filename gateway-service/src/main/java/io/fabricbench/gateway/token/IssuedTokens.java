package io.fabricbench.gateway.token;

import io.fabricbench.gateway.access.ApiTokens;
import io.fabricbench.gateway.access.Caller;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.v1.FindTokenRequest;
import io.fabricbench.protocol.v1.FindTokenResponse;
import io.fabricbench.protocol.v1.TokenServiceGrpc;
import io.fabricbench.protocol.v1.TokenServiceGrpc.TokenServiceBlockingStub;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Asks the scheduler about every token that it is shown, so that a revocation holds at once on every replica. */
@Component
final class IssuedTokens implements ApiTokens {
    private final TokenServiceBlockingStub scheduler;

    IssuedTokens(Backend backend) {
        scheduler = TokenServiceGrpc.newBlockingStub(backend.scheduler());
    }

    @Override
    public Optional<Caller> holder(String token) {
        if (!token.startsWith("fb_")) {
            return Optional.empty();
        }
        FindTokenResponse found = scheduler.findToken(
                FindTokenRequest.newBuilder().setSecret(token).build());
        return found.hasToken()
                ? Optional.of(
                        new Caller(found.getToken().getOwner(), found.getToken().getAdmin(), true))
                : Optional.empty();
    }
}
