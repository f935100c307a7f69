package io.fabricbench.emulator.run;

/** Follows a run. It is called every few milliseconds of work, from any of the run's threads, and must be quick. */
@FunctionalInterface
public interface Watcher {
    Watcher NONE = fraction -> {};

    /**
     * Hears how far the run is, from 0 to 1. To cancel the run or end it at a deadline, throw: the run's threads stop,
     * and the exception reaches the caller unchanged.
     */
    void progress(double fraction);
}
