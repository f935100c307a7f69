package io.fabricbench.gateway.backend;

import com.google.protobuf.Timestamp;
import io.fabricbench.protocol.connection.Connection;
import io.fabricbench.protocol.environment.Variables;
import io.grpc.Channel;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The channels on which each feature makes its stubs. */
@Component
public final class Backend implements AutoCloseable {
    private final Connection scheduler;
    private final Connection results;

    Backend(Variables variables) {
        scheduler = Connection.toScheduler(variables);
        results = Connection.toResults(variables);
    }

    public Channel scheduler() {
        return scheduler.channel();
    }

    public Channel results() {
        return results.channel();
    }

    public static Instant instant(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
    }

    /** Protocol Buffers write an absent string as an empty one. */
    public static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }

    @Override
    public void close() {
        scheduler.close();
        results.close();
    }
}
