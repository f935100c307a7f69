/**
 * What every workload shares: where its ranks run, how a point is prepared, started and ended, and the names of its
 * results. Each family of workloads is a package below this one.
 */
@NullMarked
package io.fabricbench.emulator.workload;

import org.jspecify.annotations.NullMarked;
