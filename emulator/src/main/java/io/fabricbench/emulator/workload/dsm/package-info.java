/** The {@code dsm} workload: a shared-memory program on a cluster or on a multiprocessor. */
@NullMarked
package io.fabricbench.emulator.workload.dsm;

import org.jspecify.annotations.NullMarked;
