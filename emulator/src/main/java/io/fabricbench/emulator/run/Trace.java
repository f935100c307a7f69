package io.fabricbench.emulator.run;

/**
 * Receives the timeline of a run, from one thread. Each point starts again at time 0, and has groups of its own. Spans
 * of one track may overlap.
 */
public interface Trace {
    /** Something that took time, such as a message, on a track such as {@code rank 3} in a group such as a host. */
    void span(String group, String track, String name, long startPs, long endPs);

    /** A sample of a quantity, such as the throughput. */
    void sample(String group, String name, long timePs, double value);
}
