package io.fabricbench.emulator.workload.application;

import io.fabricbench.emulator.collective.CollectivePlan;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.World;
import io.fabricbench.emulator.run.Traffic;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One step of an application's loop. Once prepared for a job's ranks, it gives a rank's program for one iteration. */
record Step(
        String kind,
        Traffic traffic,
        Function<World, Function<Rank, Program>> prepare,
        @Nullable CollectivePlan collective) {
    Step(String kind, Traffic traffic, Function<World, Function<Rank, Program>> prepare) {
        this(kind, traffic, prepare, null);
    }

    /** If it was meant for the switches: what ran, so that a fallback does not go unseen. */
    Optional<String> hardwareOutcome(World world) {
        return Optional.ofNullable(collective)
                .filter(CollectivePlan::wantsHardware)
                .map(plan -> kind + ": " + plan.algorithmName(world));
    }
}
