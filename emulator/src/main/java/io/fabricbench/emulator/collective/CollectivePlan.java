package io.fabricbench.emulator.collective;

import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Host;
import io.fabricbench.emulator.host.MessageBuffers;
import io.fabricbench.emulator.host.Payloads;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.World;
import io.fabricbench.emulator.run.Traffic;
import java.util.Arrays;
import java.util.function.Function;

/** One collective operation with its size and algorithm decided. */
public final class CollectivePlan {
    private final Collective operation;
    private final Collective.Algorithm algorithm;

    /** Whether the switches do it if they can, in which case the algorithm is only the fallback. */
    private final boolean hardware;

    private final boolean nodeAware;
    private final int members;
    private final long bufferBytes;

    CollectivePlan(
            Collective operation,
            Collective.Algorithm algorithm,
            boolean hardware,
            boolean nodeAware,
            int members,
            long bufferBytes) {
        this.operation = operation;
        this.algorithm = algorithm;
        this.hardware = hardware;
        this.nodeAware = nodeAware;
        this.members = members;
        this.bufferBytes = bufferBytes;
    }

    /** The algorithm that runs on a world, and why, if that is not the hardware one that was wanted. */
    public String algorithmName(World world) {
        if (runsInHardware(world)) {
            return CollectiveSpec.HARDWARE + (world.size() > world.hosts() ? ", node-aware" : "");
        }
        String name = algorithm.name() + (nodeAware ? ", node-aware" : "");
        if (!hardware) {
            return name;
        }
        return name + " (software fallback: " + (world.hosts() == 1 ? "only one node" : "the nodes are scattered")
                + ")";
    }

    public boolean wantsHardware() {
        return hardware;
    }

    private boolean runsInHardware(World world) {
        return hardware && world.hosts() > 1 && world.range().isPresent();
    }

    /** About what one call sends. */
    public Traffic traffic(int ranks) {
        double depth = Integer.SIZE - Integer.numberOfLeadingZeros(members);
        double all = members;
        double held = 2.0 * ranks * bufferBytes;
        return switch (algorithm.volume()) {
            case TREE -> new Traffic(2 * all, 2 * all * bufferBytes, 2 * all, 2 * all, held);
            case DOUBLING -> new Traffic(all * depth, all * depth * bufferBytes, 2 * all * depth, all, held);
            case HALVING -> new Traffic(2 * all * depth, 2 * all * bufferBytes, 2 * all * depth, all, held);
            case RING -> new Traffic(2 * all * all, 2 * all * bufferBytes, 4 * all, all, held);
            case DIRECT ->
                new Traffic(
                        all * all,
                        all * bufferBytes,
                        all * all,
                        algorithm.name().equals("linear") ? all * all : all,
                        held);
        };
    }

    /** Allocates every rank's buffers, before the run starts. The result gives a rank's program for one call. */
    public Function<Rank, Program> prepare(World world) {
        return prepare(world, MessageBuffers.CONTIGUOUS);
    }

    /** The same for an alltoall whose input and result may be of derived datatypes. */
    public Function<Rank, Program> prepare(World world, MessageBuffers buffers) {
        Operands[] operands = new Operands[world.size()];
        Payloads payloads = world.payloads();
        long inputBytes = operation == Collective.ALLGATHER ? bufferBytes / world.size() : bufferBytes;
        for (Rank rank : world.ranks()) {
            Host host = rank.core().host();
            Buffer input = payloads.source(buffers.forSends(host, inputBytes), payloads.stamp(rank.number(), 0));
            operands[rank.number()] =
                    new Operands(input, buffers.forReceives(host, bufferBytes), host.allocate(bufferBytes));
        }
        ResultCheck check = new ResultCheck(
                operation, Arrays.stream(operands).map(Operands::input).toList());
        return rank -> {
            Operands empty = operands[rank.number()];
            Operands fresh =
                    new Operands(empty.input(), payloads.stored(empty.data()), payloads.stored(empty.scratch()));
            Program call = Program.sequence(
                    takeInput(rank, fresh),
                    nodeAware || runsInHardware(world)
                            ? inLevels(rank, fresh)
                            : algorithm.program().apply(Team.everyone(rank), fresh));
            return payloads.verify()
                    ? Program.sequence(call, Program.action(() -> check.verify(rank.number(), fresh.data())))
                    : call;
        };
    }

    private Program takeInput(Rank rank, Operands of) {
        return switch (operation) {
            case BARRIER, ALLTOALL -> Program.NOTHING;
            // The root broadcasts from the buffer that it has, so nothing is copied.
            case BCAST -> rank.number() == 0 ? Program.action(() -> of.input().copyTo(of.data())) : Program.NOTHING;
            case ALLGATHER ->
                Program.round(round ->
                        round.copy(of.input(), of.blocks(Team.everyone(rank)).get(rank.number())));
            case REDUCE, ALLREDUCE, REDUCE_SCATTER -> Program.round(round -> round.copy(of.input(), of.data()));
        };
    }

    private Program amongHosts(Rank rank, Operands of) {
        return runsInHardware(rank.world())
                ? Program.round(round -> round.broadcast(of.data()))
                : algorithm.program().apply(Team.leaders(rank), of);
    }

    /** Up a tree within each host, the algorithm among the hosts' first ranks, and down again. */
    private Program inLevels(Rank rank, Operands of) {
        Team host = Team.sameHost(rank);
        Program up = switch (operation) {
            case BCAST -> Program.NOTHING;
            case ALLGATHER -> {
                Buffer own = new Blocks(of.data(), members).get(rank.world().hostOf(rank.number()));
                yield Binomial.gather(host, new Blocks(own, host.size())::range);
            }
            default -> Binomial.reduce(host, of.data(), of.scratch());
        };
        Program across = host.me() == 0 ? amongHosts(rank, of) : Program.NOTHING;
        return Program.sequence(
                up, across, operation == Collective.REDUCE ? Program.NOTHING : Binomial.broadcast(host, of.data()));
    }
}
