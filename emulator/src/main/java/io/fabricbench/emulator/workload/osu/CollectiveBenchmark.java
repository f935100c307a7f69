package io.fabricbench.emulator.workload.osu;

import io.fabricbench.emulator.collective.Collective;
import io.fabricbench.emulator.collective.CollectiveCall;
import io.fabricbench.emulator.collective.CollectivePlan;
import io.fabricbench.emulator.collective.CollectiveSpec;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.mpi.Program;
import io.fabricbench.emulator.mpi.Rank;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.workload.Benchmark;
import io.fabricbench.emulator.workload.BenchmarkMessages;
import io.fabricbench.emulator.workload.Datatypes;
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
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times one collective. As in OSU and IMB, ranks meet at an untimed barrier before each call, and leave it at different times. */
public final class CollectiveBenchmark extends MpiTrial {
    private static final Parameter<List<Long>> SIZES = Sizes.doubling(
            "Message sizes. In allgather a size is each rank's contribution, in alltoall what each rank sends to each other rank, and otherwise the whole vector. A barrier has one point, of size 0",
            4,
            64 << 10);

    public static final List<WorkloadKind> KINDS =
            Arrays.stream(Collective.values()).map(CollectiveBenchmark::kind).toList();

    private final BenchmarkMessages messages;
    private final long sizeBytes;
    private final CollectiveCall call;
    private final Function<Rank, Program> before;
    private final @Nullable Settling settling;
    /** Whether there is no warm-up. The first call then starts on all ranks at once, with no barrier. */
    private final boolean isCold;

    /** By rank, the timed calls that have ended. */
    private final int[] calls;
    /** By rank, the time inside timed calls. */
    private final long[] insidePs;
    /** By rank, the start and then the end of each timed call, if there will be a breakdown. */
    private final List<LongArrayList> callsPs;

    private CollectiveBenchmark(
            Stage stage,
            Repetition repetition,
            @Nullable Settling settling,
            BenchmarkMessages messages,
            long sizeBytes,
            CollectivePlan plan,
            @Nullable CollectivePlan barrier) {
        super(stage, repetition);
        this.messages = messages;
        this.sizeBytes = sizeBytes;

        this.call = plan.prepare(world.communicator(), messages.buffers(world));
        this.settling = settling;
        this.isCold = repetition.warmup() == 0;
        this.before = barrier == null ? rank -> Program.NOTHING : barrier.prepare(world.communicator());
        this.calls = new int[world.size()];
        this.insidePs = new long[world.size()];
        this.callsPs = Stream.generate(LongArrayList::new)
                .limit(breakdown.isWanted() ? world.size() : 0)
                .toList();
    }

    private static WorkloadKind kind(Collective operation) {
        Stream<Parameter<?>> sent = operation == Collective.ALLTOALL
                ? Stream.of(SIZES, Datatypes.SENT, Datatypes.RECEIVED, Datatypes.COUNT)
                : Stream.of(SIZES);
        Stream<Parameter<?>> rest = Stream.of(
                Layout.NODES, Layout.RANKS_PER_NODE, Layout.PLACEMENT, Repetition.ITERATIONS, Repetition.WARMUP);
        return WorkloadKind.of(
                "osu_" + operation.key(),
                "MPI " + operation.key() + "; the mean over the ranks of the time that each spends in the call",
                new Traits(
                        Traits.Style.COLLECTIVE,
                        Traits.Api.MPI,
                        Traits.Ranks.TWO_OR_MORE,
                        Results.LATENCY,
                        Results.COMPLETION),
                (settings, context) -> plan(operation, settings, context),
                Stream.concat(sent, rest).toArray(Parameter<?>[]::new));
    }

    private static Workload plan(Collective operation, Settings settings, WorkloadKind.Context context) {
        CollectiveSpec collectives = context.collectives();
        Layout layout = Layout.of(settings).requiring(Traits.Ranks.TWO_OR_MORE);
        boolean isBarrier = operation == Collective.BARRIER;
        LongFunction<CollectivePlan> plans = size -> layout.plan(collectives, operation, size);
        CollectivePlan barrier = isBarrier ? null : layout.plan(collectives, Collective.BARRIER, 0);
        LongFunction<Traffic> eachCall =
                size -> plans.apply(size).traffic().then(barrier == null ? Traffic.NONE : barrier.traffic());
        BenchmarkMessages messages = isBarrier
                ? new BenchmarkMessages(List.of(0L), null, Optional.empty(), context)
                : BenchmarkMessages.of(settings, SIZES, layout, layout.ranks(), context);
        return new Benchmark(
                layout,
                messages,
                size -> {
                    Traffic traffic = eachCall.apply(size);
                    return traffic.times(Repetition.of(settings, Settling.usualCalls(traffic))
                            .total());
                },
                (size, stage) -> {
                    boolean settles = stage.mayRunOn() && !settings.has(Repetition.ITERATIONS);
                    Settling settling = settles
                            ? new Settling(
                                    eachCall.apply(size),
                                    stage.stacks().apply(0).host().spec().noise())
                            : null;
                    return new CollectiveBenchmark(
                            stage,
                            Repetition.of(settings, settling == null ? 1 : settling.mostCalls()),
                            settling,
                            messages,
                            size,
                            plans.apply(size),
                            barrier);
                });
    }

    @Override
    protected Program iteration(Rank rank, int index, Phase phase) {
        if (!phase.timed()) {
            return Program.sequence(before.apply(rank), call.apply(rank));
        }
        // Each rank has passed a barrier since all ended the call before its last, so all judge the same calls.
        if (settling != null && (index > calls[rank.number()] || settling.isSettled(index - 1))) {
            return Program.NOTHING;
        }
        return Program.sequence(
                index == 0 && isCold ? Program.NOTHING : before.apply(rank),
                Program.timed(rank.core(), call.apply(rank), spentPs -> callEnded(rank, spentPs)));
    }

    private void callEnded(Rank rank, long spentPs) {
        if (settling != null) {
            settling.add(calls[rank.number()], spentPs);
        }
        calls[rank.number()]++;
        insidePs[rank.number()] += spentPs;
        if (breakdown.isWanted()) {
            callsPs.get(rank.number()).add(rank.core().nowPs() - spentPs);
            callsPs.get(rank.number()).add(rank.core().nowPs());
        }
    }

    @Override
    public void report(Point point) {
        int iterations = calls[0];
        int longest = IntStream.range(0, insidePs.length)
                .reduce((one, other) -> insidePs[other] > insidePs[one] ? other : one)
                .orElseThrow();
        for (int index = 0; breakdown.isWanted() && index < iterations; index++) {
            LongArrayList timesPs = callsPs.get(longest);
            breakdown.add(timesPs.getLong(2 * index), world.rank(longest).core(), timesPs.getLong(2 * index + 1));
        }
        breakdown.report(point, Results.COMPLETION, iterations);
        messages.report(point, world, call.packsDatatypes());
        point.put(Results.SIZE, sizeBytes)
                .put(Results.LATENCY, Results.meanMicros(insidePs) / iterations)
                .put(Results.COMPLETION, Time.micros(insidePs[longest]) / iterations)
                .put(Results.ALGORITHM, call.describeAlgorithm())
                .put(Results.ITERATIONS, (long) iterations);
        if (settling != null) {
            settling.doubt(iterations).ifPresent(point::warn);
        }
    }
}
