package io.fabricbench.emulator.run;

import org.jspecify.annotations.Nullable;

/**
 * How a run is carried out. Nothing here changes its results.
 *
 * @param threads the most threads that the run may keep busy
 * @param trace where the run records what happened, if anywhere
 */
public record RunControl(
        int threads,
        Limits limits,
        Watcher watcher,
        @Nullable Trace trace) {
    public RunControl(int threads, Limits limits, Watcher watcher) {
        this(threads, limits, watcher, null);
    }
}
