package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Program;

/** Algorithms that pass blocks to the next member, size − 1 times. */
final class Ring {
    private Ring() {}

    /** Each member starts with its own block in place, and ends with all. */
    static Program allgather(Team team, Blocks blocks) {
        return Program.rounds(
                team.size() - 1,
                (step, round) -> team.exchange(
                        round,
                        team.ahead(1),
                        blocks.get(team.ahead(-step)),
                        team.ahead(-1),
                        blocks.get(team.ahead(-step - 1))));
    }

    /** Each member ends with the whole sum of its own block. */
    static Program reduceScatter(Team team, Blocks sums, Buffer scratch) {
        return Program.rounds(team.size() - 1, (step, round) -> {
            int arriving = team.ahead(-step - 2);
            Buffer received = sums.in(scratch).get(arriving);
            team.exchange(round, team.ahead(1), sums.get(team.ahead(-step - 1)), team.ahead(-1), received)
                    .thenReduce(received, sums.get(arriving));
        });
    }
}
