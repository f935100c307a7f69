package io.fabricbench.emulator.workload.goal;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.input.Schedule;
import io.fabricbench.emulator.mpi.World;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Repetition;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Trial;
import java.util.List;

/** Replays every rank's operations. */
final class GoalTrial extends Trial {
    private final List<Replay> replays;

    GoalTrial(World world, Schedule schedule) {
        super(world.size(), Repetition.ONCE);
        replays = world.ranks().stream()
                .map(rank -> new Replay(rank, schedule.of(rank.number()), endPs -> finish(rank.number(), endPs)))
                .toList();
    }

    @Override
    protected void start(Phase phase) {
        replays.forEach(replay -> replay.start(phase.startPs()));
    }

    @Override
    protected String waiting(int rank) {
        return replays.get(rank).waiting();
    }

    @Override
    public void report(Point point) {
        point.put(Results.COMPLETION, Time.micros(elapsedPs()));
    }
}
