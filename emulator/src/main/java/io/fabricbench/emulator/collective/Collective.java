package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.mpi.Program;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** The collective operations, each with its algorithms and with how {@code auto} picks one, after MPICH's rules. */
public enum Collective {
    BARRIER,
    BCAST,
    REDUCE,
    ALLREDUCE,
    ALLGATHER,
    ALLTOALL,
    REDUCE_SCATTER;

    /** How much data an algorithm moves among n members, for estimates: messages, and multiples of a rank's buffer. */
    enum Volume {
        /** One message along each edge of a tree. */
        TREE,
        /** log₂ n messages a member, each with the whole buffer or half of it. */
        DOUBLING,
        /** log₂ n messages a member, which together hold the buffer about twice. */
        HALVING,
        /** Up to 2n messages a member, to its neighbour, each with a block. */
        RING,
        /** A block to every other member. */
        DIRECT
    }

    record Algorithm(String name, Volume volume, BiFunction<Team, Operands, Program> program) {}

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<Algorithm> algorithms() {
        return switch (this) {
            case BARRIER ->
                List.of(
                        new Algorithm("dissemination", Volume.DOUBLING, (team, of) -> Pairwise.dissemination(team)),
                        new Algorithm("recursive_doubling", Volume.DOUBLING, Collective::doublingAllreduce),
                        new Algorithm("binomial", Volume.TREE, Collective::binomialAllreduce));
            case BCAST ->
                List.of(
                        new Algorithm("binomial", Volume.TREE, (team, of) -> Binomial.broadcast(team, of.data())),
                        new Algorithm(
                                "recursive_doubling",
                                Volume.HALVING,
                                (team, of) -> Program.sequence(
                                        Binomial.scatter(team, of.blocks(team)),
                                        new Hypercube(team).allgather(of.blocks(team)))),
                        new Algorithm(
                                "ring",
                                Volume.RING,
                                (team, of) -> Program.sequence(
                                        Binomial.scatter(team, of.blocks(team)),
                                        Ring.allgather(team, of.blocks(team)))));
            case REDUCE ->
                List.of(
                        new Algorithm(
                                "binomial", Volume.TREE, (team, of) -> Binomial.reduce(team, of.data(), of.scratch())),
                        new Algorithm(
                                "rabenseifner",
                                Volume.HALVING,
                                (team, of) -> new Hypercube(team).rabenseifnerReduce(of.blocks(team), of.scratch())));
            case ALLREDUCE ->
                List.of(
                        new Algorithm("recursive_doubling", Volume.DOUBLING, Collective::doublingAllreduce),
                        new Algorithm(
                                "rabenseifner",
                                Volume.HALVING,
                                (team, of) -> new Hypercube(team).rabenseifnerAllreduce(of.blocks(team), of.scratch())),
                        new Algorithm(
                                "ring",
                                Volume.RING,
                                (team, of) -> Program.sequence(
                                        Ring.reduceScatter(team, of.blocks(team), of.scratch()),
                                        Ring.allgather(team, of.blocks(team)))),
                        new Algorithm("binomial", Volume.TREE, Collective::binomialAllreduce));
            case ALLGATHER ->
                List.of(
                        new Algorithm(
                                "recursive_doubling",
                                Volume.HALVING,
                                (team, of) -> new Hypercube(team).allgather(of.blocks(team))),
                        new Algorithm(
                                "bruck",
                                Volume.HALVING,
                                (team, of) -> Bruck.allgather(team, of.blocks(team), of.scratch())),
                        new Algorithm("ring", Volume.RING, (team, of) -> Ring.allgather(team, of.blocks(team))));
            case ALLTOALL ->
                List.of(
                        new Algorithm(
                                "bruck",
                                Volume.DOUBLING,
                                (team, of) -> Bruck.alltoall(
                                        team, of.blocks(team).in(of.input()), of.blocks(team), of.scratch())),
                        new Algorithm(
                                "linear",
                                Volume.DIRECT,
                                (team, of) -> Pairwise.linearAlltoall(
                                        team, of.blocks(team).in(of.input()), of.blocks(team))),
                        new Algorithm(
                                "pairwise",
                                Volume.DIRECT,
                                (team, of) ->
                                        Pairwise.alltoall(team, of.blocks(team).in(of.input()), of.blocks(team))));
            case REDUCE_SCATTER ->
                List.of(
                        new Algorithm(
                                "recursive_halving",
                                Volume.HALVING,
                                (team, of) -> new Hypercube(team).reduceScatter(of.blocks(team), of.scratch())),
                        new Algorithm(
                                "pairwise",
                                Volume.DIRECT,
                                (team, of) -> Pairwise.reduceScatter(team, of.blocks(team), of.scratch())),
                        new Algorithm(
                                "ring",
                                Volume.RING,
                                (team, of) -> Ring.reduceScatter(team, of.blocks(team), of.scratch())));
        };
    }

    /** The algorithm for a team of some size, whose members each have a buffer of some bytes. */
    String pick(int members, long bufferBytes) {
        boolean powerOfTwo = Integer.bitCount(members) == 1;
        return switch (this) {
            case BARRIER -> "dissemination";
            case BCAST -> {
                if (bufferBytes < 12 << 10 || members < 8) {
                    yield "binomial";
                }
                yield bufferBytes < 512 << 10 && powerOfTwo ? "recursive_doubling" : "ring";
            }
            case REDUCE -> bufferBytes <= 2048 || bufferBytes < members ? "binomial" : "rabenseifner";
            case ALLREDUCE -> bufferBytes <= 2048 || bufferBytes < members ? "recursive_doubling" : "rabenseifner";
            case ALLGATHER -> {
                if (powerOfTwo && bufferBytes < 512 << 10) {
                    yield "recursive_doubling";
                }
                yield bufferBytes < 80 << 10 ? "bruck" : "ring";
            }
            case ALLTOALL -> {
                if (bufferBytes / members <= 256 && members >= 8) {
                    yield "bruck";
                }
                yield bufferBytes / members <= 32 << 10 && members <= 128 ? "linear" : "pairwise";
            }
            case REDUCE_SCATTER -> bufferBytes < 512 << 10 ? "recursive_halving" : "pairwise";
        };
    }

    /** The size of a rank's buffer, given the size that a benchmark names. */
    long bufferBytes(long sizeBytes, int ranks) {
        return switch (this) {
            case BARRIER -> 0;
            case ALLGATHER, ALLTOALL -> sizeBytes * ranks;
            default -> sizeBytes;
        };
    }

    private static Program doublingAllreduce(Team team, Operands of) {
        return new Hypercube(team).allreduce(of.data(), of.scratch());
    }

    private static Program binomialAllreduce(Team team, Operands of) {
        return Program.sequence(Binomial.reduce(team, of.data(), of.scratch()), Binomial.broadcast(team, of.data()));
    }
}
