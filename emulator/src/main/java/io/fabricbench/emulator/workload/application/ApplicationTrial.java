package io.fabricbench.emulator.workload.application;

import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.World;
import io.fabricbench.emulator.workload.MpiTrial;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Repetition;
import io.fabricbench.emulator.workload.Results;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Runs an application's loop, and times each kind of step on each rank. */
final class ApplicationTrial extends MpiTrial {
    private final List<Step> steps;
    private final List<Function<Rank, Program>> programs;

    /** By kind of step, and then by rank. */
    private final Map<String, long[]> spentPs = new LinkedHashMap<>();

    ApplicationTrial(World world, Repetition repetition, List<Step> steps) {
        super(world, repetition);
        this.steps = steps;
        this.programs = steps.stream().map(step -> step.prepare().apply(world)).toList();
        steps.forEach(step -> spentPs.putIfAbsent(step.kind(), new long[world.size()]));
    }

    @Override
    protected Program iteration(Rank rank, int index, Phase phase) {
        return Program.repeat(steps.size(), step -> {
            long[] byRank = Objects.requireNonNull(spentPs.get(steps.get(step).kind()));
            Program program = programs.get(step).apply(rank);
            return phase.timed()
                    ? Program.timed(rank.core(), program, tookPs -> byRank[rank.number()] += tookPs)
                    : program;
        });
    }

    /** The parts are means over ranks. What is left is the wait of those that end early for the last. */
    @Override
    public void report(Point point) {
        Map<String, Object> parts = new LinkedHashMap<>();
        long[] idlePs = new long[world.size()];
        Arrays.fill(idlePs, elapsedPs());
        spentPs.forEach((kind, byRank) -> {
            parts.put(kind, Results.meanMicros(byRank) / iterations());
            Arrays.setAll(idlePs, rank -> idlePs[rank] - byRank[rank]);
        });
        parts.put(Part.WAITING.key(), Results.meanMicros(idlePs) / iterations());
        point.put(Results.ITERATION, Time.micros(elapsedPs()) / iterations())
                .put(Results.COMPLETION, Time.micros(elapsedPs()))
                .put(Results.BREAKDOWN, parts);
        steps.stream()
                .flatMap(step -> step.hardwareOutcome(world).stream())
                .distinct()
                .reduce((one, other) -> one + "; " + other)
                .ifPresent(outcomes -> point.put(Results.ALGORITHM, outcomes));
    }
}
