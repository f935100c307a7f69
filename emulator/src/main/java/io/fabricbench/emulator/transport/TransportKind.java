package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.parameter.Shape;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** A value of {@code transport.kind}: its own keys, and how to give each host the transport. */
public record TransportKind(Shape.Kind declaration, Function<Setup, Function<Station, Transport>> factory) {
    /**
     * What is the same on every host: the settings, an empty fabric's round trip and bandwidth-delay product, and how
     * many rails each host has.
     */
    public record Setup(TransportSpec spec, long roundTripPs, long bandwidthDelayBytes, IntUnaryOperator railsOfHost) {}
}
