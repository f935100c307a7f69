package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.Round;
import io.fabricbench.emulator.mpi.World;
import java.util.function.IntUnaryOperator;

/** Some ranks that act together, numbered from 0, as one of them sees it. Its methods add to a round. */
record Team(Rank rank, int size, int me, IntUnaryOperator ranks) {
    /** Both ends issue a pair's messages in the same order, so one tag, which no program uses, serves them all. */
    private static final int TAG = Integer.MAX_VALUE;

    static Team everyone(Rank rank) {
        return new Team(rank, rank.world().size(), rank.number(), member -> member);
    }

    static Team sameHost(Rank rank) {
        World world = rank.world();
        int host = world.hostOf(rank.number());
        return new Team(
                rank, world.ranksOn(host), world.indexOnHost(rank.number()), member -> world.rankOn(host, member));
    }

    /** The first rank of each host, as seen by one of them. */
    static Team leaders(Rank rank) {
        World world = rank.world();
        return new Team(rank, world.hosts(), world.hostOf(rank.number()), member -> world.rankOn(member, 0));
    }

    /** Rounds in a tree or a doubling pattern: ⌈log₂ size⌉. */
    int depth() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
    }

    /** The member some way round the ring. */
    int ahead(int distance) {
        return Math.floorMod(me + distance, size);
    }

    Round send(Round round, int member, Buffer from) {
        return round.send(ranks.applyAsInt(member), TAG, from);
    }

    Round receive(Round round, int member, Buffer into) {
        return round.receive(ranks.applyAsInt(member), TAG, into);
    }

    Round exchange(Round round, int to, Buffer sent, int from, Buffer received) {
        return send(receive(round, from, received), to, sent);
    }
}
