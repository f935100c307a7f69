package io.fabricbench.emulator.workload.flows;

import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.FlowTable;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.input.SizeDistribution;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.run.Computation;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.workload.Layout;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Sizes;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Traits;
import io.fabricbench.emulator.workload.Trial;
import io.fabricbench.emulator.workload.Workload;
import io.fabricbench.emulator.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code traffic} workload: flows that arrive at random, whatever becomes of the earlier ones.
 *
 * @param capacityBytes what the links that {@code load} refers to could carry in the whole duration
 * @param pairs for a pattern other than {@code uniform}, a flow from each sender to its receiver
 */
public record OfferedLoad(
        Layout layout,
        SizeDistribution sizes,
        double load,
        long durationPs,
        double capacityBytes,
        @Nullable Function<RandomStream, List<FlowTable.Flow>> pairs)
        implements Workload {
    private static final double MOST_FLOWS = 1e8;

    /** Fewer flows than this give a 99th percentile that is only the slowest flow. */
    private static final double FEW_FLOWS = 100;

    /** What is kept of each flow for the results, with the arrays that sort them. */
    private static final double BYTES_A_FLOW = 120;

    private static final Parameter<String> PATTERN = Parameter.choice(
            "pattern",
            "Where a node's flows go. `uniform`: each to any other node. `permutation`: to one other, in a cycle that the seed picks. `shift`: to the node `offset` ahead. `incast`: to node 0",
            "uniform",
            "permutation",
            "shift",
            "incast");
    private static final Parameter<Double> LOAD = Parameter.real(
                    "load",
                    "The payload that each node offers, as a share of the rate of its links; in an incast, that all offer together. Headers come on top",
                    0.0001,
                    10)
            .mandatory();
    private static final Parameter<Long> SIZE = Parameter.size("size", "The size of every flow", 1, Sizes.SIZE.max());
    private static final Parameter<Long> DURATION = Parameter.time(
                    "duration",
                    "For how long flows arrive. The run goes on until all have ended",
                    Time.NANOSECOND,
                    Parameter.MAX_PS)
            .mandatory();

    public static final WorkloadKind KIND = WorkloadKind.of(
            "traffic",
            "RDMA writes that arrive as a Poisson process at an offered `load`, with one `size` or a `distribution`",
            new Traits(
                    Traits.Style.OPEN_LOOP,
                    Traits.Api.VERBS,
                    Traits.Ranks.TWO_OR_MORE,
                    Results.COMPLETION_MEAN,
                    Results.SLOWDOWN_MEDIAN,
                    Results.SLOWDOWN_P99,
                    Results.DELIVERED_LOAD),
            OfferedLoad::plan,
            PATTERN,
            LOAD,
            SIZE,
            Distributions.PARAMETER,
            DURATION,
            Flows.OFFSET,
            Flows.NODES,
            Layout.PLACEMENT,
            FlowTimes.KEEP_ROWS);

    private static Workload plan(Settings settings, WorkloadKind.Context context) {
        if (settings.has(SIZE) == settings.has(Distributions.PARAMETER)) {
            throw new BadInput(new InputError(
                    settings.path(), "give exactly one of size, such as 4KiB, and distribution, such as web_search"));
        }
        int nodes = Flows.nodes(settings, context).orElse(2);
        if (nodes < 2) {
            throw new BadInput(settings.error(PATTERN, "a pattern needs 2 hosts or more"));
        }
        String pattern = settings.get(PATTERN);
        Flows.warnOfIdleOffset(settings, pattern);
        double loadedHosts = pattern.equals("incast") ? 1 : nodes;
        OfferedLoad traffic = new OfferedLoad(
                new Layout(nodes, 1, nodes, settings),
                settings.find(SIZE)
                        .map(size -> SizeDistribution.of(size.doubleValue(), 0, size.doubleValue(), 100))
                        .orElseGet(() -> Distributions.of(settings, context.inputs())),
                settings.get(LOAD),
                settings.get(DURATION),
                loadedHosts * settings.get(DURATION) / Time.psPerByte(context.hostBitsPerSecond()),
                pattern.equals("uniform") ? null : Flows.pattern(settings, pattern, nodes, 0));
        traffic.check(settings);
        return traffic;
    }

    private void check(Settings settings) {
        double flows = expectedFlows();
        String count = String.format(Locale.ROOT, flows < 10 ? "%.2g" : "%,.0f", flows);
        if (flows < 1 || flows > MOST_FLOWS) {
            throw new BadInput(settings.error(
                    DURATION,
                    flows < 1
                            ? "at this load only %s flows would arrive in this time; give a longer one".formatted(count)
                            : "at this load %s flows would arrive in this time, and the most is 100,000,000; give a shorter one"
                                    .formatted(count)));
        }
        FlowTimes.checkRows(settings, flows);
        if (flows < FEW_FLOWS) {
            settings.warn(
                    DURATION,
                    "only about %s flows arrive in this time, too few for a 99th percentile; give a longer one"
                            .formatted(count));
        }
        if (load >= 1) {
            settings.warn(
                    LOAD,
                    "the links cannot carry this much, so completion times grow with the duration; read only delivered_load, or give a load below 1");
        }
    }

    private double expectedFlows() {
        return load * capacityBytes / sizes.meanBytes();
    }

    /** Draws the flows, in the order of their arrival. The arrivals of all nodes together are one Poisson process. */
    private List<FlowTable.Flow> draw(RandomStream random) {
        List<FlowTable.Flow> fixed = pairs == null ? List.of() : pairs.apply(random);
        double meanGapPs = (double) durationPs / expectedFlows();
        List<FlowTable.Flow> flows = new ArrayList<>();
        double timePs = 0;
        while ((timePs -= meanGapPs * StrictMath.log(1 - random.nextDouble())) < durationPs) {
            int from;
            int to;
            if (fixed.isEmpty()) {
                from = random.nextInt(layout.nodes());
                to = (from + 1 + random.nextInt(layout.nodes() - 1)) % layout.nodes();
            } else {
                FlowTable.Flow pair = fixed.get(random.nextInt(fixed.size()));
                from = pair.from();
                to = pair.to();
            }
            flows.add(new FlowTable.Flow(from, to, sizes.sizeAt(100 * (1 - random.nextDouble())), (long) timePs));
        }
        if (flows.isEmpty()) {
            throw new RunFailure("By chance no flow arrived; give the workload a longer duration.");
        }
        return flows;
    }

    @Override
    public int points() {
        return 1;
    }

    /** Past saturation, the flows that the links cannot carry pile up. */
    @Override
    public Traffic traffic(int point) {
        double flows = expectedFlows();
        double open = Math.min(flows, 2.0 * OfferedLoadTrial.batch(layout.nodes()) + flows * Math.max(0, 1 - 1 / load));
        return new Traffic(flows, load * capacityBytes, 2 * open, open, 0);
    }

    @Override
    public Computation computation() {
        return new Computation(0, expectedFlows() * BYTES_A_FLOW);
    }

    @Override
    public Trial prepare(int point, Stage stage) {
        return new OfferedLoadTrial(stage, this, draw(stage.random()));
    }

    /** It has none, so no path need be recorded. */
    @Override
    public boolean keepsItsOwnBreakdown() {
        return true;
    }

    @Override
    public boolean isAboutTheFabric() {
        return true;
    }
}
