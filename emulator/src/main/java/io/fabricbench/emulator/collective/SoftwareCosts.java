package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Round;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import java.util.List;

/** The values under {@code system.mpi} for what a collective costs beyond its messages and copies. */
record SoftwareCosts(long callPs, long roundPs, long blockPs) {
    private static final Parameter<Long> CALL = Parameter.cost(
            "collective_call_time",
            "CPU time in MPI to start a collective: to choose its algorithm and get its buffers");
    private static final Parameter<Long> ROUND = Parameter.cost(
            "collective_round_time",
            "CPU time in MPI for each round of a collective's algorithm, and for each exchange with neighbours");
    private static final Parameter<Long> BLOCK = Parameter.cost(
            "collective_block_time",
            "CPU time in MPI for each contiguous run of blocks that Bruck's alltoall describes with a datatype, or puts in its place");

    static final List<Parameter<?>> PARAMETERS = List.of(CALL, ROUND, BLOCK);

    static SoftwareCosts of(Settings mpi) {
        return new SoftwareCosts(mpi.get(CALL), mpi.get(ROUND), mpi.get(BLOCK));
    }

    /** The same program, paying for each round in which the member has something to do. */
    Program forEachRound(Core core, Program program) {
        return roundPs == 0
                ? program
                : new Program() {
                    @Override
                    public boolean next(Round round) {
                        boolean more = program.next(round);
                        if (!round.isEmpty()) {
                            core.spend(roundPs);
                        }
                        return more;
                    }

                    @Override
                    public Program innermost() {
                        return this;
                    }
                };
    }
}
