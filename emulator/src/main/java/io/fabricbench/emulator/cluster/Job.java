package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.workload.Layout;
import io.fabricbench.emulator.workload.Workload;
import org.jspecify.annotations.Nullable;

/** A workload of a run. Only those under {@code jobs} have names, and may be several. */
record Job(int index, @Nullable String name, long startPs, Workload workload) {
    Layout layout() {
        return workload.layout();
    }
}
