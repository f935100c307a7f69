/** The MPI benchmarks of OSU and Intel, doing what the real ones do. */
@NullMarked
package io.fabricbench.emulator.workload.osu;

import org.jspecify.annotations.NullMarked;
