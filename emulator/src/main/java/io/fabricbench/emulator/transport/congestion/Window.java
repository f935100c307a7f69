package io.fabricbench.emulator.transport.congestion;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;

/**
 * A congestion window driven by the ECN echo of each acknowledgement. A round trip of marked packets halves it, one of
 * unmarked packets adds a packet, and a loss halves it at most once a round trip.
 */
final class Window implements CongestionControl {
    private static final Parameter<Double> SIZE = Parameter.real(
                    "bandwidth_delay_products", "The size at which it starts, and which it never passes", 0.01, 1000)
            .orElse(1.5);

    static final Parameter<Settings> PARAMETER = Parameter.group("window", "The `window` congestion control", SIZE);

    private final double mostBytes;
    private final int mtu;
    private final long roundTripPs;
    private double bytes;
    private long nextCutPs;

    Window(double mostBytes, int mtu, long roundTripPs) {
        this.mostBytes = Math.max(mtu, mostBytes);
        this.mtu = mtu;
        this.roundTripPs = roundTripPs;
        this.bytes = this.mostBytes;
    }

    static double products(Settings settings) {
        return settings.get(SIZE);
    }

    @Override
    public boolean admits(long inFlightBytes) {
        return inFlightBytes < bytes;
    }

    @Override
    public void acknowledged(long acknowledgedBytes, boolean marked) {
        resize(marked ? bytes - acknowledgedBytes / 2.0 : bytes + (double) mtu * acknowledgedBytes / bytes);
    }

    @Override
    public void lost(long nowPs) {
        if (nowPs >= nextCutPs) {
            nextCutPs = nowPs + roundTripPs;
            resize(bytes / 2);
        }
    }

    private void resize(double wanted) {
        bytes = Math.max(mtu, Math.min(mostBytes, wanted));
    }
}
