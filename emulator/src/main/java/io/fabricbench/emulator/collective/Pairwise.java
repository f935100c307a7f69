package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Program;

/** Algorithms in which members talk to each other directly, at growing distances round the ring. */
final class Pairwise {
    private Pairwise() {}

    /** Hensgen, Finkel and Manber's barrier: in round k each member signals the one 2^k ahead. */
    static Program dissemination(Team team) {
        return Program.rounds(
                team.depth(),
                (step, round) -> team.exchange(
                        round, team.ahead(1 << step), Buffer.EMPTY, team.ahead(-(1 << step)), Buffer.EMPTY));
    }

    /** One exchange at a time. */
    static Program alltoall(Team team, Blocks input, Blocks output) {
        return Program.rounds(team.size(), (distance, round) -> {
            if (distance == 0) {
                round.copy(input.get(team.me()), output.get(team.me()));
            } else {
                team.exchange(
                        round,
                        team.ahead(distance),
                        input.get(team.ahead(distance)),
                        team.ahead(-distance),
                        output.get(team.ahead(-distance)));
            }
        });
    }

    /** Every receive and then every send, all at once. */
    static Program linearAlltoall(Team team, Blocks input, Blocks output) {
        return Program.round(round -> {
            round.copy(input.get(team.me()), output.get(team.me()));
            for (int distance = 1; distance < team.size(); distance++) {
                team.receive(round, team.ahead(-distance), output.get(team.ahead(-distance)));
            }
            for (int distance = 1; distance < team.size(); distance++) {
                team.send(round, team.ahead(distance), input.get(team.ahead(distance)));
            }
        });
    }

    static Program reduceScatter(Team team, Blocks sums, Buffer scratch) {
        Buffer received = sums.in(scratch).get(team.me());
        return Program.rounds(
                team.size() - 1,
                (step, round) -> team.exchange(
                                round,
                                team.ahead(step + 1),
                                sums.get(team.ahead(step + 1)),
                                team.ahead(-step - 1),
                                received)
                        .thenReduce(received, sums.get(team.me())));
    }
}
