package io.fabricbench.emulator.host;

import org.jspecify.annotations.Nullable;

/** Allocates a benchmark's buffers: contiguous ones, or ones that its datatypes scatter. */
public record MessageBuffers(
        @Nullable Scatter sent, @Nullable Scatter received) {
    public static final MessageBuffers CONTIGUOUS = new MessageBuffers(null, null);

    public Buffer forSends(Host host, long sizeBytes) {
        return allocate(host, sizeBytes, sent);
    }

    public Buffer forReceives(Host host, long sizeBytes) {
        return allocate(host, sizeBytes, received);
    }

    private static Buffer allocate(Host host, long sizeBytes, @Nullable Scatter scatter) {
        return scatter == null
                ? host.allocate(sizeBytes)
                : host.allocate(scatter.map().spanBytes()).scattered(scatter);
    }
}
