package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Round;
import java.util.function.BiFunction;

/** Algorithms on a binomial tree. Member m's subtree is the members from m up to m plus its lowest set bit. */
final class Binomial {
    /** What passes along the edge to a child whose subtree has some span. */
    private interface Edge {
        void add(Round round, boolean asParent, int other, int child, int span);
    }

    private Binomial() {}

    static Program broadcast(Team team, Buffer data) {
        return walk(team, false, (round, asParent, other, child, span) -> move(team, round, asParent, other, data));
    }

    static Program scatter(Team team, Blocks blocks) {
        return walk(
                team,
                false,
                (round, asParent, other, child, span) ->
                        move(team, round, asParent, other, blocks.range(child, child + span)));
    }

    /** Gathers to member 0; {@code part} gives the buffer of the members from one up to another. */
    static Program gather(Team team, BiFunction<Integer, Integer, Buffer> part) {
        return walk(
                team,
                true,
                (round, asParent, other, child, span) ->
                        move(team, round, !asParent, other, part.apply(child, child + span)));
    }

    static Program reduce(Team team, Buffer sum, Buffer scratch) {
        return walk(team, true, (round, asParent, other, child, span) -> {
            if (asParent) {
                team.receive(round, other, scratch).thenReduce(scratch, sum);
            } else {
                team.send(round, other, sum);
            }
        });
    }

    private static void move(Team team, Round round, boolean sending, int other, Buffer buffer) {
        if (sending) {
            team.send(round, other, buffer);
        } else {
            team.receive(round, other, buffer);
        }
    }

    private static Program walk(Team team, boolean upwards, Edge edge) {
        return Program.rounds(team.depth(), (step, round) -> {
            int span = 1 << (upwards ? step : team.depth() - 1 - step);
            int me = team.me();
            if (me % (2 * span) == span) {
                edge.add(round, false, me - span, me, span);
            } else if (me % (2 * span) == 0 && me + span < team.size()) {
                edge.add(round, true, me + span, me + span, span);
            }
        });
    }
}
