package io.fabricbench.emulator.transport.sockets;

/** TCP Reno's window, in segments. */
final class CongestionWindow {
    private final long most;
    private double segments;
    private double threshold;

    CongestionWindow(long most) {
        this.most = most;
        this.segments = (double) most;
    }

    boolean admits(long unacknowledged) {
        return unacknowledged < (long) segments;
    }

    long half() {
        return (long) segments / 2;
    }

    /** Doubles in a round trip below the threshold, and gains a segment in a round trip above it. */
    void grow(long acknowledged) {
        double grown = segments < threshold
                ? Math.min(threshold, segments + (double) acknowledged)
                : segments + (double) acknowledged / segments;
        segments = Math.min((double) most, grown);
    }

    void cut(long unacknowledged, boolean byTimeout) {
        threshold = Math.min((double) most, Math.max(2, (double) unacknowledged / 2));
        segments = byTimeout ? 1 : threshold;
    }
}
