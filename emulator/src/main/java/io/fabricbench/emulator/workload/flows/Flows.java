package io.fabricbench.emulator.workload.flows;

import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.FlowTable;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.network.TrafficClasses;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.workload.Layout;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Sizes;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Traits;
import io.fabricbench.emulator.workload.Trial;
import io.fabricbench.emulator.workload.Workload;
import io.fabricbench.emulator.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of flows: by a pattern, listed, or from a connection matrix. */
public record Flows(
        Layout layout, Traffic traffic, int watchableFlows, Function<RandomStream, List<FlowTable.Flow>> flows)
        implements Workload {
    private static final Parameter<String> PATTERN = Parameter.of(
            "pattern",
            "`permutation`: each node sends to one other, in a cycle that the seed picks. `incast`: all send to node 0. `shift`: each sends to the node `offset` ahead",
            new Shape.Choice(List.of("permutation", "incast", "shift")));
    private static final Parameter<Long> SIZE = Parameter.of("size", "Size of each flow of a pattern", Sizes.SIZE);
    private static final long USUAL_OFFSET = 1;
    static final Parameter<Long> OFFSET = Parameter.count(
                    "offset", "How far ahead `shift` sends", -Topology.MAX_HOSTS, Topology.MAX_HOSTS)
            .orElse(USUAL_OFFSET);
    static final Parameter<Long> NODES =
            Parameter.count("nodes", "Nodes; every host of the topology unless given", 2, Topology.MAX_HOSTS);
    private static final Parameter<String> FILE = Parameter.of(
            "file", "The flows, as htsim's connection matrix or the ns-3 flow file of HPCC or SimAI", new Shape.File());

    private static final Parameter<Long> FROM = Parameter.count("from", "The sending node", 0, Topology.MAX_HOSTS - 1)
            .mandatory();
    private static final Parameter<Long> TO = Parameter.count("to", "The receiving node", 0, Topology.MAX_HOSTS - 1)
            .mandatory();
    private static final Parameter<Long> FLOW_SIZE =
            Parameter.of("size", "Its size", Sizes.SIZE).mandatory();
    private static final Parameter<Long> START =
            Parameter.time("start", "When it starts", 0, Parameter.MAX_PS).orElse(0L);
    private static final Parameter<List<Settings>> LIST = Parameter.of(
            "flows",
            "The flows, one by one",
            new Shape.ListOf<>(new Shape.Group(List.of(FROM, TO, FLOW_SIZE, START, TrafficClasses.CLASS)), 1, 1 << 20));

    public static final WorkloadKind KIND = WorkloadKind.of(
            "flows",
            "RDMA writes, striped over the rails, given by one of `pattern`, `flows` and `file`",
            new Traits(
                    Traits.Style.FLOWS,
                    Traits.Api.VERBS,
                    Traits.Ranks.TWO_OR_MORE,
                    Results.COMPLETION,
                    Results.BANDWIDTH),
            Flows::plan,
            PATTERN,
            SIZE,
            OFFSET,
            LIST,
            FILE,
            NODES,
            Layout.PLACEMENT,
            FlowTimes.KEEP_ROWS);

    private static Workload plan(Settings settings, WorkloadKind.Context context) {
        if (Stream.of(PATTERN, LIST, FILE).filter(settings::has).count() != 1) {
            throw new BadInput(new InputError(settings.path(), "give exactly one of pattern, flows and file"));
        }
        if (settings.has(SIZE) != settings.has(PATTERN)) {
            throw new BadInput(settings.error(
                    SIZE,
                    settings.has(PATTERN)
                            ? "a pattern needs a size, such as 1MiB"
                            : "only a pattern takes a size; these flows have their own"));
        }
        warnOfIdleOffset(settings, settings.find(PATTERN).orElse(""));
        OptionalInt nodes = nodes(settings, context);
        Flows flows;
        if (settings.has(PATTERN)) {
            flows = patterned(settings, nodes.orElse(2));
        } else {
            flows = settings.has(FILE)
                    ? fromFile(settings, context, nodes)
                    : listed(settings, context.classes(), nodes);
        }
        FlowTimes.checkRows(settings, flows.watchableFlows());
        return flows;
    }

    static void warnOfIdleOffset(Settings settings, String pattern) {
        if (!pattern.equals("shift") && settings.get(OFFSET) != USUAL_OFFSET) {
            settings.warn(
                    OFFSET,
                    "only pattern `shift` has an offset, so this has no effect; remove it, or use that pattern");
        }
    }

    /** The nodes that a workload asks for or lists, or else the topology's hosts if it has a size of its own. */
    static OptionalInt nodes(Settings settings, WorkloadKind.Context context) {
        OptionalInt nodes = settings.has(NODES) ? OptionalInt.of(settings.getInt(NODES)) : Layout.listedNodes(settings);
        return nodes.isPresent() ? nodes : context.hosts();
    }

    private static Flows patterned(Settings settings, int nodes) {
        long size = settings.get(SIZE);
        String pattern = settings.get(PATTERN);
        Function<RandomStream, List<FlowTable.Flow>> flows = pattern(settings, pattern, nodes, size);
        return new Flows(
                new Layout(nodes, 1, nodes, settings),
                new Traffic(nodes, (double) nodes * size, 2.0 * nodes, nodes, 0),
                pattern.equals("incast") ? nodes - 1 : nodes,
                flows);
    }

    /** One flow from each node that sends under a pattern. */
    static Function<RandomStream, List<FlowTable.Flow>> pattern(
            Settings settings, String pattern, int nodes, long size) {
        int offset = Math.floorMod(settings.getInt(OFFSET), nodes);
        if (nodes < 2) {
            throw new BadInput(settings.error(PATTERN, "a pattern needs 2 hosts or more"));
        }
        if (pattern.equals("shift") && offset == 0) {
            throw new BadInput(settings.error(
                    OFFSET,
                    "with %d nodes every node would send to itself; give an offset that is no multiple of %d"
                            .formatted(nodes, nodes)));
        }
        return random -> switch (pattern) {
            case "incast" ->
                IntStream.range(1, nodes)
                        .mapToObj(node -> new FlowTable.Flow(node, 0, size, 0))
                        .toList();
            case "shift" ->
                IntStream.range(0, nodes)
                        .mapToObj(node -> new FlowTable.Flow(node, (node + offset) % nodes, size, 0))
                        .toList();
            default -> cycle(random.sample(nodes, nodes), size);
        };
    }

    private static List<FlowTable.Flow> cycle(int[] order, long size) {
        return IntStream.range(0, order.length)
                .mapToObj(index -> new FlowTable.Flow(order[index], order[(index + 1) % order.length], size, 0))
                .toList();
    }

    private static Flows listed(Settings settings, TrafficClasses classes, OptionalInt nodes) {
        List<InputError> problems = new ArrayList<>();
        List<FlowTable.Flow> flows = new ArrayList<>();
        for (Settings flow : settings.get(LIST)) {
            for (Parameter<Long> end : List.of(FROM, TO)) {
                if (nodes.isPresent() && flow.get(end) >= nodes.getAsInt()) {
                    problems.add(flow.error(
                            end,
                            "there is no host %d; they are numbered 0 to %d"
                                    .formatted(flow.get(end), nodes.getAsInt() - 1)));
                }
            }
            if (flow.get(FROM).equals(flow.get(TO))) {
                problems.add(flow.error(TO, "a flow must end on another host than it starts from"));
            }
            BadInput.collect(problems, () -> classes.namedBy(flow).orElse(WorkRequest.JOBS_CLASS))
                    .ifPresent(trafficClass -> flows.add(new FlowTable.Flow(
                            flow.getInt(FROM), flow.getInt(TO), flow.get(FLOW_SIZE), flow.get(START), trafficClass)));
        }
        BadInput.ifAny(problems);
        return of(
                settings,
                nodes.orElse(1
                        + flows.stream()
                                .mapToInt(flow -> Math.max(flow.from(), flow.to()))
                                .max()
                                .orElseThrow()),
                flows);
    }

    /** An ns-3 topology names its hosts by their ids. On any other topology, a node's id is its number. */
    private static FlowTable onHosts(Settings settings, FlowTable table, List<String> hostNames) {
        if (!table.byNodeId()
                || hostNames.isEmpty()
                || !hostNames.stream().allMatch(name -> name.matches("\\d{1,9}"))) {
            return table;
        }
        Map<Integer, Integer> hostOfId = new HashMap<>();
        IntStream.range(0, hostNames.size()).forEach(host -> hostOfId.put(Integer.valueOf(hostNames.get(host)), host));
        IntUnaryOperator host = id -> Optional.ofNullable(hostOfId.get(id))
                .orElseThrow(() -> new BadInput(settings.error(
                        FILE,
                        "a flow names node %d, which is not a host of the topology; check that the two files belong together"
                                .formatted(id))));
        return new FlowTable(
                hostNames.size(),
                table.flows().stream()
                        .map(flow -> new FlowTable.Flow(
                                host.applyAsInt(flow.from()),
                                host.applyAsInt(flow.to()),
                                flow.sizeBytes(),
                                flow.startPs()))
                        .toList());
    }

    private static Flows fromFile(Settings settings, WorkloadKind.Context context, OptionalInt nodes) {
        FlowTable table = onHosts(
                settings, settings.readFile(FILE, context.inputs(), context.inputs()::flows), context.hostNames());
        if (table.flows().isEmpty()) {
            throw new BadInput(settings.error(FILE, "the file has no flows"));
        }
        if (table.nodes() > nodes.orElse(Topology.MAX_HOSTS)) {
            throw new BadInput(settings.error(
                    FILE,
                    "the file is for %d nodes, and there are only %d"
                            .formatted(table.nodes(), nodes.orElse(Topology.MAX_HOSTS))));
        }
        if (table.flows().stream()
                .anyMatch(flow -> flow.sizeBytes() > Sizes.SIZE.max() || flow.startPs() > Parameter.MAX_PS)) {
            throw new BadInput(settings.error(
                    FILE,
                    "a flow may have at most %d bytes, and must start within an hour".formatted(Sizes.SIZE.max())));
        }
        return of(
                settings,
                settings.has(NODES) || Layout.listedNodes(settings).isPresent() ? nodes.getAsInt() : table.nodes(),
                table.flows());
    }

    private static Flows of(Settings settings, int nodes, List<FlowTable.Flow> flows) {
        double bytes =
                flows.stream().mapToDouble(flow -> (double) flow.sizeBytes()).sum();
        return new Flows(
                new Layout(nodes, 1, nodes, settings),
                new Traffic(flows.size(), bytes, 2.0 * flows.size(), flows.size(), 0),
                flows.size(),
                random -> flows);
    }

    @Override
    public int points() {
        return 1;
    }

    @Override
    public Traffic traffic(int point) {
        return traffic;
    }

    @Override
    public Trial prepare(int point, Stage stage) {
        return new FlowsTrial(stage, flows.apply(stage.random()));
    }

    @Override
    public boolean flowsNameClasses() {
        return layout.settings().find(LIST).orElse(List.of()).stream().anyMatch(flow -> flow.has(TrafficClasses.CLASS));
    }

    @Override
    public boolean isAboutTheFabric() {
        return true;
    }
}
