package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.Engine;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.host.Host;
import io.fabricbench.emulator.network.Broadcasting;
import io.fabricbench.emulator.network.Endpoint;
import io.fabricbench.emulator.network.Network;
import io.fabricbench.emulator.network.NetworkStack;
import io.fabricbench.emulator.network.TrafficClasses;
import io.fabricbench.emulator.topology.Router;
import io.fabricbench.emulator.topology.SwitchPort;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.transport.congestion.CongestionControl;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The network at flow level. Its engine must run on one thread. */
public final class FlowNetwork implements Network {
    final FlowSpec spec;
    final FlowFabric fabric;
    final FlowPaths paths;
    final FluidScheduler fluid;
    final FlowReductions reductions;
    final FlowBuilder builder = new FlowBuilder();

    final FlowReceiver receiver;
    final FlowClass[] classes;
    final Set<Stall> stalls = new LinkedHashSet<>();

    final Set<BlindSpot> blindSpots = EnumSet.noneOf(BlindSpot.class);
    final QueuesOfOtherJobs queuesOfOtherJobs = new QueuesOfOtherJobs();

    /** Whether some job other than the first has opened an endpoint. */
    boolean hasJobs;

    private final Engine engine;
    private final RateSolver solver;
    private final @Nullable FlowStack[] stacks;
    private final LongFunction<CongestionControl> controls;
    private final Int2ObjectOpenHashMap<FlowBroadcasts> broadcasts = new Int2ObjectOpenHashMap<>(1);
    private int attachedHosts;
    private int attachedAdapters;
    private double singleBytes;
    private double reportedBytes;

    /** Adds one node to the engine, besides those of the hosts. */
    public FlowNetwork(Engine engine, FlowSpec spec) {
        this.spec = spec;
        this.fabric = new FlowFabric(spec);
        this.paths = new FlowPaths(spec, fabric);
        this.receiver = new FlowReceiver(spec);
        this.stacks = new FlowStack[spec.topology().hosts()];
        this.controls = spec.transport().controls();
        TrafficClasses declared = spec.fabric().classes();
        this.classes = new FlowClass[declared.count()];
        Arrays.setAll(classes, number -> new FlowClass(declared, number, blindSpots));
        this.solver = new RateSolver(spec, classes, blindSpots);
        this.engine = engine;
        this.fluid = new FluidScheduler(new EventNode(engine, 0), lookaheadPs(spec), solver);
        this.reductions = new FlowReductions(this, spec);
        engine.limitWindows(fluid.lookaheadPs());
    }

    /**
     * The least time from one adapter to another, which is over two cables and a switch. It is also at most a third of a
     * bulk packet's way from memory to the far adapter, as that must cover a hand-over to the fluid and back.
     */
    private static long lookaheadPs(FlowSpec spec) {
        Topology topology = spec.topology();
        long cablePs = Long.MAX_VALUE;
        for (int host = 0; host < topology.hosts(); host++) {
            for (int adapter = 0; adapter < topology.adapters(host); adapter++) {
                cablePs = Math.min(
                        cablePs,
                        topology.uplink(host, adapter).latencyOr(spec.fabric().linkLatencyPs()));
            }
        }
        long crossingPs = 2 * cablePs
                + spec.fabric().switchLatencyPs()
                + 2 * spec.adapter().latencyPs();
        return Math.min(crossingPs, (crossingPs + 2 * spec.bus().latencyPs()) / 3);
    }

    FlowStack stack(int host) {
        return Objects.requireNonNull(stacks[host]);
    }

    FlowEndpoint endpoint(int id) {
        return stack(Endpoint.hostOf(id)).endpoint(id);
    }

    int attachedHosts() {
        return attachedHosts;
    }

    /** Gives a new adapter its number. */
    int numberAdapter() {
        return attachedAdapters++;
    }

    FlowBroadcasts broadcasts(Broadcasting.Range range) {
        return broadcasts.computeIfAbsent(range.rootEndpoint(), (int unused) -> new FlowBroadcasts(this, range));
    }

    /** The rate that an adapter's link came up at. */
    long nominalRate(int host, int rail) {
        return spec.topology().uplink(host, rail).rateOr(spec.fabric().linkBitsPerSecond());
    }

    /** The most payload that one of an adapter's connections may have unacknowledged. */
    double windowBytes(int host, int rail) {
        double window = spec.controlsCongestion()
                ? controls.apply(nominalRate(host, rail)).maxBytes()
                : Double.POSITIVE_INFINITY;
        return spec.traits().needsOrder() && spec.adapter().outOfOrder()
                ? Math.min(window, (spec.adapter().reorderWindow() + 2.0) * spec.mtu())
                : window;
    }

    /** Counts bytes that reach a host outside any bulk transfer. */
    void countReceived(long bytes) {
        singleBytes += (double) bytes;
    }

    @Override
    public EventNode newNode(int host) {
        return new EventNode(engine, 0);
    }

    @Override
    public NetworkStack attach(Host host) {
        FlowStack stack = new FlowStack(host, this);
        stacks[host.index()] = stack;
        attachedHosts++;
        return stack;
    }

    @Override
    public LinkState link(int switchIndex, int port) {
        return fabric.state(switchIndex, port);
    }

    @Override
    public LinkState uplink(int host, int adapter) {
        return fabric.uplinkState(host, adapter);
    }

    @Override
    public void fail(SwitchPort cable, long timePs) {
        fluid.interruptAll(timePs);
        reductions.trees.fail(cable);
        if (timePs > 0 && fabric.hasCarried(cable)) {
            blindSpots.add(BlindSpot.LOST_PACKETS);
        }
        fabric.fail(cable);
    }

    @Override
    public void degrade(SwitchPort cable, long bitsPerSecond, long timePs) {
        fluid.interruptAll(timePs);
        fabric.degrade(cable, bitsPerSecond);
    }

    @Override
    public void reroute(Router router, long timePs) {
        fluid.interruptAll(timePs);
        fabric.reroute(router);
        List.copyOf(stalls).forEach(stall -> stall.rerouted(timePs));
    }

    /** Marks, pauses and drops are things that happen to packets. */
    @Override
    public long counted(Counter counter) {
        return 0;
    }

    @Override
    public long takeReceivedBytes(long timePs) {
        // A rate that is dated back can undo a little of what was reported. The next interval makes up for that.
        long bytes = Math.max(0, Math.round(singleBytes + fluid.movedBytes(timePs) - reportedBytes));
        reportedBytes += (double) bytes;
        return bytes;
    }

    @Override
    public long takePeakQueueBytes() {
        return fluid.takePeakQueueBytes();
    }

    @Override
    public void resetCounts() {
        fabric.resetCounts();
        queuesOfOtherJobs.reset();
        reportedBytes = singleBytes + fluid.movedBytes(0);
        fluid.takePeakQueueBytes();
    }

    @Override
    public Optional<String> deadlock() {
        return Optional.empty();
    }

    @Override
    public List<String> warnings() {
        if (solver.sawCongestion()
                || (spec.controlsCongestion()
                        && fabric.anyLink(link -> link.peakBacklogBytes > spec.controlledQueueBytes()))) {
            FlowLimits.underCongestion(spec).ifPresent(blindSpots::add);
        }
        if (fluid.sawBriefBlocking()) {
            blindSpots.add(BlindSpot.BRIEF_BLOCKING);
        }
        if (fluid.shortMessages.areMany()) {
            blindSpots.add(BlindSpot.SHORT_FLOWS_IN_QUEUES);
        }
        if (queuesOfOtherJobs.matter()) {
            blindSpots.add(BlindSpot.QUEUES_OF_OTHER_JOBS);
        }
        if (fluid.sawTimeout()) {
            blindSpots.add(BlindSpot.TIMEOUTS);
        }
        if (spec.drops() && fabric.anyLink(link -> link.peakBacklogBytes > link.bufferBytes)) {
            blindSpots.add(BlindSpot.DROPS);
        }
        for (FlowStack stack : stacks) {
            for (int rail = 0; stack != null && rail < stack.adapters(); rail++) {
                if (stack.adapter(rail).metQueue && !stack.adapter(rail).movedBulk) {
                    blindSpots.add(BlindSpot.SHORT_BEHIND_BULK);
                }
            }
        }
        return blindSpots.stream().map(BlindSpot::warning).toList();
    }
}
