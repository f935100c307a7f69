package io.fabricbench.emulator.transport.congestion;

/** One connection's congestion control, which may limit its rate, its bytes in flight, or neither. */
public interface CongestionControl {
    CongestionControl NONE = new CongestionControl() {};

    /** Whether another packet may be sent while so many bytes are unacknowledged. */
    default boolean admits(long inFlightBytes) {
        return true;
    }

    default long notBeforePs() {
        return 0;
    }

    default void sent(int wireBytes, long nowPs) {}

    default void acknowledged(long bytes, boolean marked) {}

    default void lost(long nowPs) {}

    /** At the receiver: whether a marked packet draws a congestion notice. */
    default boolean answersMark(long nowPs) {
        return false;
    }

    /** A congestion notice has come. */
    default void notified(long nowPs) {}
}
