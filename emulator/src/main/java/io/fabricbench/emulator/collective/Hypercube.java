package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Round;
import org.jspecify.annotations.Nullable;

/**
 * Recursive doubling and halving, and Rabenseifner's algorithms built from them (Thakur, Rabenseifner and Gropp, IJHPCA
 * 2005). These need a power of two, so each of the first few odd members lets the member before it stand in for it.
 */
final class Hypercube {
    private final Team team;
    private final int pairs;
    private final int dimensions;

    /** The members that take part, or null for one that is stood in for. */
    private final @Nullable Team cube;

    Hypercube(Team team) {
        int corners = Integer.highestOneBit(team.size());
        int extra = team.size() - corners;
        int me = team.me();
        this.team = team;
        this.pairs = extra;
        this.dimensions = Integer.numberOfTrailingZeros(corners);
        this.cube = me < 2 * extra && me % 2 == 1
                ? null
                : new Team(
                        team.rank(),
                        corners,
                        me < 2 * extra ? me / 2 : me - extra,
                        corner -> team.ranks().applyAsInt(corner + Math.min(corner, extra)));
    }

    Program allreduce(Buffer sum, Buffer scratch) {
        return Program.sequence(
                foldSums(sum, scratch),
                across((members, step, round) -> {
                    int partner = members.me() ^ 1 << step;
                    members.exchange(round, partner, sum, partner, scratch).thenReduce(scratch, sum);
                }),
                unfold(sum));
    }

    Program rabenseifnerAllreduce(Blocks sums, Buffer scratch) {
        return Program.sequence(
                foldSums(sums.buffer(), scratch), halve(sums, scratch), redouble(sums), unfold(sums.buffer()));
    }

    Program rabenseifnerReduce(Blocks sums, Buffer scratch) {
        Program gather =
                cube == null ? Program.NOTHING : Binomial.gather(cube, (from, to) -> blocksOf(sums, from, to - from));
        return Program.sequence(foldSums(sums.buffer(), scratch), halve(sums, scratch), gather);
    }

    Program reduceScatter(Blocks sums, Buffer scratch) {
        return Program.sequence(
                foldSums(sums.buffer(), scratch),
                halve(sums, scratch),
                isPaired() ? unfold(sums.get(team.me() | 1)) : Program.NOTHING);
    }

    /** Each member starts with its own block in place, and ends with all. */
    Program allgather(Blocks blocks) {
        return Program.sequence(
                isPaired() ? pass(true, blocks.get(team.me() | 1)) : Program.NOTHING,
                redouble(blocks),
                unfold(blocks.buffer()));
    }

    private Program halve(Blocks sums, Buffer scratch) {
        return across((members, step, round) -> {
            int span = 1 << (dimensions - 1 - step);
            int partner = members.me() ^ span;
            Buffer received = blocksOf(sums.in(scratch), members.me() & -span, span);
            members.exchange(round, partner, blocksOf(sums, partner & -span, span), partner, received)
                    .thenReduce(received, blocksOf(sums, members.me() & -span, span));
        });
    }

    private Program redouble(Blocks blocks) {
        return across((members, step, round) -> {
            int span = 1 << step;
            int partner = members.me() ^ span;
            members.exchange(
                    round,
                    partner,
                    blocksOf(blocks, members.me() & -span, span),
                    partner,
                    blocksOf(blocks, partner & -span, span));
        });
    }

    /** The blocks of some corners, and of the members that they stand in for. */
    private Buffer blocksOf(Blocks blocks, int corner, int corners) {
        return blocks.range(corner + Math.min(corner, pairs), corner + corners + Math.min(corner + corners, pairs));
    }

    private boolean isPaired() {
        return team.me() < 2 * pairs;
    }

    private Program foldSums(Buffer sum, Buffer scratch) {
        if (cube == null) {
            return pass(true, sum);
        }
        return isPaired()
                ? Program.round(
                        round -> team.receive(round, team.me() + 1, scratch).thenReduce(scratch, sum))
                : Program.NOTHING;
    }

    private Program unfold(Buffer result) {
        return isPaired() ? pass(false, result) : Program.NOTHING;
    }

    /** Passes a buffer within a pair, to the member that stands in or back from it. */
    private Program pass(boolean toStandIn, Buffer buffer) {
        return Program.round(round -> {
            if (toStandIn == (cube == null)) {
                team.send(round, team.me() ^ 1, buffer);
            } else {
                team.receive(round, team.me() ^ 1, buffer);
            }
        });
    }

    private interface Exchange {
        void add(Team members, int step, Round round);
    }

    private Program across(Exchange exchange) {
        Team members = cube;
        return members == null
                ? Program.NOTHING
                : Program.rounds(dimensions, (step, round) -> exchange.add(members, step, round));
    }
}
