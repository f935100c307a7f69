package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.flow.FlowLimits;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.run.Fidelity;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.topology.Equipment;
import io.fabricbench.emulator.topology.TableRouter;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.transport.TransportSpec;
import io.fabricbench.emulator.usage.MapReport;
import io.fabricbench.emulator.workload.Datatypes;
import io.fabricbench.emulator.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a run will cost, worked out from its traffic. It is right within a small factor, and leaves out resends.
 *
 * @param packets over all points, acknowledgements included
 * @param otherWork opening connections and solving for rates, as the events that take as long
 * @param memoryBytes for the largest point
 */
public record CostEstimate(double packets, double events, double otherWork, double memoryBytes) {
    /** About what one core of a recent server does, under either model. */
    private static final double EVENTS_A_SECOND = 5e6;

    /** Under the flow model: a message's events with its software and its handshake, and the work of building a link. */
    private static final double EVENTS_A_FLOW_MESSAGE = 24;

    private static final double EVENTS_A_FLOW_LINK = 10;

    /** A flow among many is solved again whenever others end, which is about a hundred times in a large permutation. */
    private static final double WORK_A_CONCURRENT_FLOW = 600;

    /** Rounds of messages mostly find room, or end together. Each random arrival changes the rates of others. */
    private static final double WORK_A_RANDOM_FLOW = 200;

    private static final double WORK_A_CONNECTION = 15;
    private static final double FLOW_LINK_BYTES = 250;
    private static final double FLOW_BYTES = 1500;

    private static final double PORT_BYTES = 200;
    private static final double LANE_BYTES = 170;
    private static final double ADAPTER_BYTES = 3000;
    private static final double RANK_BYTES = 1500;
    private static final double CONNECTION_BYTES = 400;
    private static final double MESSAGE_BYTES = 600;
    private static final double PACKET_BYTES = 200;
    private static final double EVENTS_A_MESSAGE = 8;

    public static CostEstimate of(RunPlan plan) {
        return of(plan, plan.fidelity);
    }

    static CostEstimate of(RunPlan plan, Fidelity fidelity) {
        if (plan.hasJobs()) {
            // The jobs run twice: once together, and once each alone.
            CostEstimate together = ofPoint(plan, fidelity, 0);
            return new CostEstimate(
                    2 * together.packets, 2 * together.events, 2 * together.otherWork, together.memoryBytes);
        }
        return IntStream.range(0, plan.points())
                .mapToObj(point -> ofPoint(plan, fidelity, point))
                .reduce(
                        new CostEstimate(0, 0, 0, 0),
                        (a, b) -> new CostEstimate(
                                a.packets + b.packets,
                                a.events + b.events,
                                a.otherWork + b.otherWork,
                                Math.max(a.memoryBytes, b.memoryBytes)));
    }

    /** The estimate for one emulation of a point, with all the jobs together. */
    static CostEstimate ofPoint(RunPlan plan, Fidelity fidelity, int point) {
        CostEstimate bare = of(
                plan,
                fidelity,
                plan.jobs.stream().map(job -> job.workload().traffic(point)).reduce(Traffic.NONE, Traffic::plus));
        return new CostEstimate(
                bare.packets,
                bare.events,
                bare.otherWork,
                bare.memoryBytes + PathRecording.of(plan, bare.events, true).memoryBytes(bare.events));
    }

    private static CostEstimate of(RunPlan plan, Fidelity fidelity, Traffic traffic) {
        CostEstimate network = fidelity == Fidelity.FLOW ? ofFlows(plan, traffic) : ofPackets(plan, traffic);
        double events = network.events;
        double memory = network.memoryBytes
                + plan.jobs.stream().mapToDouble(job -> job.layout().ranks()).sum() * RANK_BYTES
                + traffic.concurrent() * MESSAGE_BYTES
                + (plan.linksFail() || plan.topology.routesByTables()
                        ? TableRouter.tableBytes(plan.topology, plan.nodes())
                        : 0);
        for (Job job : plan.jobs) {
            events += job.workload().computation().events();
            memory += job.workload().computation().memoryBytes();
        }
        return new CostEstimate(
                network.packets, events, network.otherWork + traffic.connections() * WORK_A_CONNECTION, memory);
    }

    private static CostEstimate ofFlows(RunPlan plan, Traffic traffic) {
        int rails = plan.topology.mostAdapters();
        double adapters = (double) plan.nodes() * rails;
        double links = 2 * (plan.topology.fabricLinks() + adapters);
        double arrivals = plan.jobs.stream()
                .filter(job -> job.traits().isOpenLoop())
                .mapToDouble(job -> job.workload().traffic(0).flowMessages())
                .sum();
        double solving = arrivals > 0 ? arrivals * WORK_A_RANDOM_FLOW : traffic.concurrent() * WORK_A_CONCURRENT_FLOW;
        return new CostEstimate(
                0,
                FlowLimits.flows(plan.flowSpec(), traffic.flowMessages(), traffic.bytes()) * EVENTS_A_FLOW_MESSAGE
                        + links * EVENTS_A_FLOW_LINK,
                plan.topology.fabricLinks() > 0
                                && FlowLimits.areBulk(plan.flowSpec(), traffic.flowMessages(), traffic.bytes())
                        ? solving
                        : 0,
                links * FLOW_LINK_BYTES
                        + adapters * ADAPTER_BYTES
                        + traffic.connections() * rails * CONNECTION_BYTES / 10
                        + traffic.concurrent() * rails * FLOW_BYTES);
    }

    private static CostEstimate ofPackets(RunPlan plan, Traffic traffic) {
        Topology topology = plan.topology;
        TransportSpec transport = plan.system.transport();
        double dataPackets = Math.max(traffic.messages(), traffic.bytes() / transport.mtu());
        double packets = dataPackets + Math.max(traffic.messages(), dataPackets / transport.ackEvery());
        double events = packets * (topology.diameter() + 0.5) + traffic.messages() * EVENTS_A_MESSAGE;

        int rails = topology.mostAdapters();
        double switchPorts = 2.0 * topology.fabricLinks();
        double hostPorts = 2.0 * plan.nodes() * rails;
        int lanes = plan.system.fabric().lanes(topology, plan.linksFail())
                * plan.system.fabric().classes().count();
        double buffered = Math.max(plan.system.fabric().bufferBytes(), 64 << 10) / (double) transport.maxPacketBytes();
        double inFlight =
                Math.min(packets, Math.min(switchPorts + hostPorts, hostPorts * topology.diameter()) * buffered);
        double memory = switchPorts * (PORT_BYTES + lanes * LANE_BYTES)
                + hostPorts * (PORT_BYTES + LANE_BYTES + ADAPTER_BYTES / 2)
                + traffic.connections() * rails * CONNECTION_BYTES
                + inFlight * (PACKET_BYTES + (plan.verify ? transport.mtu() : 0))
                + (plan.verify ? traffic.heldBytes() : 0);
        return new CostEstimate(packets, events, 0, memory);
    }

    /** Roughly how long the run takes on one core. */
    double seconds() {
        return (events + otherWork) / EVENTS_A_SECOND;
    }

    /** How far the run is, from 0 to 1, once it has had some events and made some packets. */
    double progress(long eventsSoFar, long packetsSoFar) {
        return Math.min(0.99, packets > 0 ? packetsSoFar / packets : eventsSoFar / Math.max(1, events));
    }

    boolean isWithin(Limits limits) {
        return events <= limits.events() && memoryBytes <= limits.memoryBytes();
    }

    /** Says which limits a plan with this estimate would pass. */
    public List<InputError> problems(RunPlan plan, Limits limits) {
        List<InputError> problems = new ArrayList<>();
        if (events > limits.events()) {
            DoubleFunction<String> count = amount -> String.format(Locale.ROOT, "%.2g", amount);
            problems.add(tooLarge(
                    plan,
                    limits,
                    "the run would take about %s events, and the limit is %s"
                            .formatted(count.apply(events), count.apply((double) limits.events())),
                    CostEstimate::events,
                    count));
        }
        if (memoryBytes > limits.memoryBytes()) {
            DoubleFunction<String> mebibytes = bytes -> String.format(Locale.ROOT, "%,.0f MiB", bytes / (1 << 20));
            problems.add(tooLarge(
                    plan,
                    limits,
                    "the run would need about %s of memory, and the limit is %s"
                            .formatted(mebibytes.apply(memoryBytes), mebibytes.apply((double) limits.memoryBytes())),
                    CostEstimate::memoryBytes,
                    mebibytes));
        }
        return problems;
    }

    /** Names the step, size or job that costs most, unless the cluster itself costs more. */
    private static InputError tooLarge(
            RunPlan plan,
            Limits limits,
            String excess,
            ToDoubleFunction<CostEstimate> measure,
            DoubleFunction<String> text) {
        boolean flowsFit = FidelityChoice.needsPackets(plan).isEmpty()
                && of(plan, Fidelity.FLOW).isWithin(limits);
        String remedy = "; " + (flowsFit ? "set fidelity to flow, which is within the limits, or " : "")
                + "use fewer nodes, smaller sizes or fewer iterations, or raise the limit";
        double idle = measure.applyAsDouble(of(plan, plan.fidelity, Traffic.NONE));
        ToDoubleFunction<Workload.Portion> cost =
                portion -> measure.applyAsDouble(of(plan, plan.fidelity, portion.traffic())) - idle;
        return plan.jobs.stream()
                .flatMap(job -> job.portions().stream())
                .max(Comparator.comparingDouble(cost))
                .filter(largest -> cost.applyAsDouble(largest) > idle)
                .map(largest -> new InputError(
                        largest.path(),
                        "%s; %s is the largest part, at about %s%s"
                                .formatted(excess, largest.name(), text.apply(cost.applyAsDouble(largest)), remedy)))
                .orElse(new InputError("workload", excess + remedy));
    }

    public Outline outline(RunPlan plan) {
        Topology topology = plan.topology;
        Optional<Datatypes> datatypes =
                plan.hasJobs() ? Optional.empty() : plan.jobs.get(0).workload().datatypes();
        return new Outline(
                topology.hosts(),
                plan.nodes(),
                topology.switches(),
                topology.fabricLinks() + topology.hostLinks(),
                plan.points(),
                (long) events,
                (long) memoryBytes,
                plan.fidelity,
                of(plan, Fidelity.PACKET).seconds(),
                FidelityChoice.needsPackets(plan).isEmpty()
                        ? of(plan, Fidelity.FLOW).seconds()
                        : null,
                datatypes.map(Datatypes::sent).orElse(null),
                datatypes.map(Datatypes::received).orElse(null),
                Equipment.count(topology),
                () -> MapReport.idle(topology));
    }
}
