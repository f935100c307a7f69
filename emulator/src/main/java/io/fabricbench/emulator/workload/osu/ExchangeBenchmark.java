package io.fabricbench.emulator.workload.osu;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.mpi.Round;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.workload.Benchmark;
import io.fabricbench.emulator.workload.Layout;
import io.fabricbench.emulator.workload.MpiTrial;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Repetition;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Sizes;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Traits;
import io.fabricbench.emulator.workload.Workload;
import io.fabricbench.emulator.workload.WorkloadKind;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Benchmarks in which every rank passes messages to its neighbours or its partner, with no barrier between iterations. */
public final class ExchangeBenchmark extends MpiTrial {
    private enum Pattern {
        /** IMB_sendrecv.c. */
        SENDRECV(1),
        /** IMB_exchange.c. It starts both sends, and then receives from the left and from the right in turn. */
        EXCHANGE(2),
        /** osu_multi_lat.c. */
        PING_PONGS(1);

        /** The messages that a rank sends in an iteration. It receives as many. */
        final int sends;

        Pattern(int sends) {
            this.sends = sends;
        }
    }

    public static final List<WorkloadKind> KINDS = List.of(
            kind(
                    "osu_multi_lat",
                    "MPI ping-pongs of all pairs at once; half a round trip, averaged over the ranks. Rank i works with rank i + pairs",
                    Pattern.PING_PONGS),
            kind(
                    "imb_sendrecv",
                    "Intel's Sendrecv: with the ranks in a ring, each sends to the next while it receives from the one before",
                    Pattern.SENDRECV),
            kind(
                    "imb_exchange",
                    "Intel's Exchange: with the ranks in a ring, each sends to both neighbours and receives from both",
                    Pattern.EXCHANGE));

    private final Pattern pattern;
    private final long sizeBytes;
    private final long roundPs;
    /** By rank: a buffer for each send, and then one for each receive. */
    private final List<List<Buffer>> buffers;

    private ExchangeBenchmark(Stage stage, Repetition repetition, Pattern pattern, long sizeBytes, long roundPs) {
        super(stage, repetition);
        this.pattern = pattern;
        this.sizeBytes = sizeBytes;
        this.roundPs = roundPs;
        this.buffers = world.ranks().stream()
                .map(rank -> Stream.generate(() -> rank.core().host().allocate(sizeBytes))
                        .limit(2L * pattern.sends)
                        .toList())
                .toList();
    }

    private static WorkloadKind kind(String name, String meaning, Pattern pattern) {
        Traits traits = pattern == Pattern.PING_PONGS
                ? new Traits(
                        Traits.Style.EXCHANGE, Traits.Api.MPI, Traits.Ranks.PAIRS, Results.LATENCY, Results.COMPLETION)
                : new Traits(
                        Traits.Style.EXCHANGE,
                        Traits.Api.MPI,
                        Traits.Ranks.TWO_OR_MORE,
                        Results.LATENCY,
                        Results.COMPLETION,
                        Results.BANDWIDTH);
        return WorkloadKind.of(
                name,
                meaning,
                traits,
                (settings, context) ->
                        plan(settings, pattern, traits, context.collectives().roundPs()),
                Sizes.POINT_TO_POINT,
                Layout.NODES,
                Layout.RANKS_PER_NODE,
                Layout.PLACEMENT,
                Repetition.ITERATIONS,
                Repetition.WARMUP);
    }

    private static Workload plan(Settings settings, Pattern pattern, Traits traits, long roundPs) {
        Layout layout = Layout.of(settings).requiring(traits.ranks());
        double messages = (double) pattern.sends * layout.ranks();
        // A delay between nodes spreads round the ring by one rank an iteration, so the pace settles only after it has
        // crossed a node several times. Long messages are limited by what the ranks share, and settle sooner.
        LongFunction<Repetition> repetition = size -> Repetition.of(
                settings,
                pattern == Pattern.PING_PONGS
                        ? 8
                        : Math.max(4, Math.min(4L * layout.ranksPerNode(), (4 << 20) / Math.max(1, size))));
        return new Benchmark(
                layout,
                settings.get(Sizes.POINT_TO_POINT),
                size -> new Traffic(messages, messages * size, 2 * messages, messages, 0)
                        .times(repetition.apply(size).total()),
                (size, stage) -> new ExchangeBenchmark(stage, repetition.apply(size), pattern, size, roundPs));
    }

    @Override
    protected Program iteration(Rank rank, int index, Phase phase) {
        int me = rank.number();
        if (pattern == Pattern.PING_PONGS) {
            int pairs = world.size() / 2;
            int partner = (me + pairs) % world.size();
            Program send = Program.round(round -> send(round, me, partner, 0, index));
            Program receive = Program.round(round -> receive(round, me, partner, 0));
            return me < pairs ? Program.sequence(send, receive) : Program.sequence(receive, send);
        }
        int right = (me + 1) % world.size();
        int left = Math.floorMod(me - 1, world.size());
        return Program.round(round -> {
            rank.core().spend(roundPs);
            if (pattern == Pattern.SENDRECV) {
                receive(round, me, left, 0);
                send(round, me, right, 0, index);
            } else {
                send(round, me, right, 0, index);
                send(round, me, left, 1, index);
                round.alongside(Program.rounds(2, (side, next) -> receive(next, me, side == 0 ? left : right, side)));
            }
        });
    }

    private void send(Round round, int me, int to, int direction, int index) {
        Buffer from = buffers.get(me).get(direction);
        round.send(to, direction, world.payloads().source(from, world.payloads().stamp(me, 2L * index + direction)));
    }

    private void receive(Round round, int me, int from, int direction) {
        round.receive(from, direction, world.payloads().sink(buffers.get(me).get(pattern.sends + direction), 0));
    }

    /** Intel's bandwidth is all that one rank sends and receives, over the slowest rank's time. */
    @Override
    public void report(Point point) {
        int operations = iterations() * (pattern == Pattern.PING_PONGS ? 2 : 1);
        long[] elapsedPs =
                IntStream.range(0, world.size()).mapToLong(this::elapsedPs).toArray();
        point.put(Results.SIZE, sizeBytes)
                .put(Results.LATENCY, Results.meanMicros(elapsedPs) / operations)
                .put(Results.COMPLETION, Time.micros(elapsedPs()) / operations);
        if (pattern != Pattern.PING_PONGS) {
            point.putRate(sizeBytes, 2.0 * pattern.sends * iterations(), (double) elapsedPs());
        }
        breakdown
                .add(startPs(), world.rank(slowest()).core(), endPs(slowest()))
                .report(point, Results.COMPLETION, operations);
    }
}
