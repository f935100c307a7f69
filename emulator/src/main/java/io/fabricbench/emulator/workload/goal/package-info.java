/** Replays a GOAL schedule, as LogGOPSim and ATLAHS write them, through MPI. */
@NullMarked
package io.fabricbench.emulator.workload.goal;

import org.jspecify.annotations.NullMarked;
