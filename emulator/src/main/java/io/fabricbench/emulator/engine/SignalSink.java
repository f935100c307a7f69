package io.fabricbench.emulator.engine;

/**
 * Receives signals, such as link credits, which cost no event. A signal is handed over before its time, and not in
 * order, so a sink only files it: it may wake its node for that time or later, and changes nothing else.
 */
public interface SignalSink {
    /** The codes that a signal can carry are below this. */
    int CODES = 1 << 10;

    void signal(long timePs, int code);
}
