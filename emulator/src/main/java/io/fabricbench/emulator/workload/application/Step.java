package io.fabricbench.emulator.workload.application;

import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.World;
import io.fabricbench.emulator.run.Traffic;
import java.util.function.Function;

/** One step of an application's loop. Once prepared for a job's ranks, it gives a rank's program for one iteration. */
record Step(String kind, Traffic traffic, Function<World, Function<Rank, Program>> prepare) {}
