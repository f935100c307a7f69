package io.fabricbench.gateway;

import io.fabricbench.protocol.v1.ListProfilesResponse;
import io.fabricbench.protocol.v1.ProfileServiceGrpc;
import io.grpc.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** Tests that share one gateway without authentication, with small limits and a backend that starts with no saved profile, and no other answer. */
abstract class OpenGateway {
    static final TestGateway GATEWAY = start();
    static final FakeBackend BACKEND = GATEWAY.backend;

    private static TestGateway start() {
        try {
            return TestGateway.start(Map.of(
                    "FABRICBENCH_MAX_BODY_SIZE", "256KiB",
                    "FABRICBENCH_MAX_UPLOAD_SIZE", "1MiB",
                    "springdoc.api-docs.enabled", "true",
                    "springdoc.api-docs.path", "/api/derived",
                    "springdoc.default-produces-media-type", "application/json",
                    "springdoc.writer-with-order-by-keys", "true"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @BeforeEach
    void forgetScripts() {
        BACKEND.reset();
        BACKEND.fail(ProfileServiceGrpc.getGetProfileMethod(), Status.NOT_FOUND);
        BACKEND.on(ProfileServiceGrpc.getListProfilesMethod(), request -> ListProfilesResponse.getDefaultInstance());
    }
}
