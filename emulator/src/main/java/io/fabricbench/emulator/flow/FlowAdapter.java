package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.adapter.AdapterPipeline;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Timer;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Bus;
import io.fabricbench.emulator.topology.PathNumbers;
import org.jspecify.annotations.Nullable;

/** An adapter of the flow network: the packet model's stages, with a {@link SharedLink} for each that flows can fill. */
final class FlowAdapter extends AdapterPipeline {
    /** A stage of its own that is this much quicker than the link never limits a flow, and is left out of its path. */
    private static final double AMPLE = 1.15;

    private static final double FULL = 0.98;

    /** A flow with less than this share of its own rate is starved. That lasts only until the flows that block it end. */
    private static final double STARVED = 0.125;

    final FlowStack stack;
    final EventNode node;
    final int host;

    /** Its number among all the adapters of the network. */
    final int number;

    final SharedLink uplink;
    final SharedLink downlink;
    final PathNumbers pathNumbers;

    /** The bus in each direction, which is one link if the bus is half duplex. */
    final SharedLink fromMemory;

    final SharedLink toMemory;

    /** What both directions share under {@code total_rate}. */
    final SharedLink datapath = SharedLink.stage(Part.ADAPTER);

    /** The send buffer, in which a packet has a place from when it is asked for until it leaves. */
    final SharedLink sendBuffer = SharedLink.stage(Part.BUS);

    /** The most payload that one of its connections may have unacknowledged. */
    final double windowBytes;

    /** How many connections it has a context for. */
    long contexts;

    long mostContexts;

    /** Whether it has sent or received a bulk message, and whether a short one of its own has met a flow's queue. */
    boolean movedBulk;

    boolean metQueue;

    private final FlowNetwork network;
    private final FlowSpec system;
    private final Timer timer;

    /** The connections that wait for their turns. */
    private @Nullable FlowConnection firstWaiting;

    private @Nullable FlowConnection lastWaiting;

    private @Nullable BulkCosts recentCosts;

    /** How far ahead of the wire it takes up a message, which is enough to keep the link busy. */
    private final long readAheadPs;

    private long sendBufferFreePs;

    /** When its newest packet is ready. The short last packet of a message is fetched sooner, but does not overtake. */
    private long lastBuiltPs;

    /** An adapter on a bus of its own or, given a sibling, on that one's bus. */
    FlowAdapter(FlowStack stack, int rail, Bus bus, @Nullable FlowAdapter sibling, FlowNetwork network) {
        super(stack.node(), rail, network.spec.adapter(), bus);
        FlowFabric fabric = network.fabric;
        this.stack = stack;
        this.node = stack.node();
        this.system = network.spec;
        this.network = network;
        this.host = stack.host().index();
        this.number = network.numberAdapter();
        this.windowBytes = network.windowBytes(host, rail);
        fabric.attach(host, rail);
        this.uplink = fabric.uplink(host, rail);
        this.downlink = fabric.downlink(host, rail);
        this.pathNumbers =
                new PathNumbers(system.fabric().routing(), system.fabric().routes(), system.seed(), host, rail);
        this.fromMemory = sibling == null ? SharedLink.stage(Part.BUS) : sibling.fromMemory;
        this.toMemory =
                sibling != null ? sibling.toMemory : system.bus().duplex() ? SharedLink.stage(Part.BUS) : fromMemory;
        this.timer = new Timer(node, this::serve);
        this.readAheadPs = idleFetchPs(system.mtu(), 1, false) + spec().latencyPs() + (long) uplink.packetPs;
    }

    /** Whether a stage that takes some time for each byte could limit a flow over this adapter. */
    boolean canLimit(SharedLink stage, double psPerByte) {
        boolean shared =
                stage == datapath || (stage != sendBuffer && (!busSpec().duplex() || spec().sharedBus()));
        return psPerByte > 0 && (shared || psPerByte * AMPLE > Math.min(uplink.linePsPerByte, downlink.linePsPerByte));
    }

    /** The time that each byte takes of the send buffer, when each packet stays there for some time. */
    double sendBufferPsPerByte(long heldPs, int packetBytes) {
        long packets = Math.max(1, (spec().sendBufferBytes() + packetBytes - 1) / packetBytes);
        return (double) heldPs / (double) (packets * packetBytes);
    }

    /** Looks up the translations of a bulk message that it sends or receives, and returns what a miss adds. */
    long translateBulk(Buffer buffer, long readyPs) {
        long missPs = translateAll(buffer, readyPs) - readyPs;
        if (missPs > 0 && (double) spec().missPs() > (double) spec().translationBytes() * uplink.linePsPerByte) {
            network.blindSpots.add(BlindSpot.TRANSLATION_MISSES);
        }
        return missPs;
    }

    BulkCosts costsOf(Message message) {
        if (recentCosts == null || !recentCosts.suit(message)) {
            recentCosts = BulkCosts.of(message, system);
        }
        return recentCosts;
    }

    /** Notes whether a short message of its own meets a queue that flows have built, while that could draw a warning. */
    void watchForQueue(Path path, FlowClass trafficClass) {
        metQueue = metQueue || (!movedBulk && !network.fluid.isIdle() && path.hasQueue(trafficClass));
    }

    /** Whether a message that is ready at some time would find no other waiting for the link. */
    boolean isFreeAt(long timePs) {
        return firstWaiting == null && uplink.freePs() - readAheadPs <= timePs;
    }

    /** Lets a connection send its next message, now or in its turn. */
    void activate(FlowConnection connection) {
        if (isFreeAt(connection.nextReadyPs()) && !connection.sendNext()) {
            return;
        }
        addWaiting(connection);
        if (!timer.isSet()) {
            serve();
        }
    }

    private void addWaiting(FlowConnection connection) {
        if (lastWaiting == null) {
            firstWaiting = connection;
        } else {
            lastWaiting.nextWaiting = connection;
        }
        lastWaiting = connection;
    }

    private void serve() {
        while (firstWaiting != null) {
            long duePs = uplink.freePs() - readAheadPs;
            if (duePs > node.nowPs()) {
                timer.set(duePs);
                return;
            }
            FlowConnection connection = firstWaiting;
            firstWaiting = connection.nextWaiting;
            connection.nextWaiting = null;
            if (firstWaiting == null) {
                lastWaiting = null;
            }
            if (connection.sendNext()) {
                addWaiting(connection);
            }
        }
    }

    /** Fetches one packet of a message, from some time on, and books the link for it. Returns when it starts to leave. */
    long transmit(Message message, int packet, long readyPs) {
        FlowClass trafficClass = message.connection.trafficClass;
        int wireBytes = message.wireBytes(packet);
        int payloadBytes = message.payloadBytes(packet);
        boolean inline = message.inline || payloadBytes == 0;
        long askedPs = node.spent(Part.BUS, readyPs, Math.max(readyPs, sendBufferFreePs));
        long heldPs = idleFetchPs(payloadBytes, 1, inline) + spec().latencyPs();
        sendBufferFreePs = askedPs + (long) (wireBytes * sendBufferPsPerByte(heldPs, wireBytes));
        long fetchedPs = fetchPayload(
                askedPs, message.source, message.offset(packet), message.dataBytes(packet), payloadBytes, inline);
        long builtPs = node.spent(Part.ADAPTER, fetchedPs, fetchedPs + spec().latencyPs());
        lastBuiltPs = packet == 0 ? builtPs : Math.max(lastBuiltPs, builtPs);
        long bookedPs = node.spent(Part.LINK, builtPs, uplink.book(lastBuiltPs, wireBytes, trafficClass));
        return trafficClass.flowsOn(uplink) == 0
                ? bookedPs
                : node.spent(
                        uplink.flow(0).transfer.slowedBy,
                        bookedPs,
                        Math.max(bookedPs, askedPs + waitBehindFlows(askedPs)));
    }

    /**
     * What flows keep in the send buffer. They fill it, unless congestion control holds them to the rate of some other link.
     * If their own link is the limit, nothing marks their packets, and the part of their windows that is not in flight waits here.
     */
    private double bufferedBytes() {
        if (!system.controlsCongestion()) {
            return (double) spec().sendBufferBytes();
        }
        double waitingBytes =
                uplink.count * windowBytes - (double) system.transport().bandwidthDelayBytes();
        return uplink.load + uplink.sideLoad < FULL
                ? 0
                : Math.max(0, Math.min((double) spec().sendBufferBytes(), waitingBytes));
    }

    /** A packet leaves only after what flows have in its class's send buffer. */
    private long waitBehindFlows(long timePs) {
        if (uplink.load <= 0) {
            return 0;
        }
        double drainPs = bufferedBytes() * uplink.psPerByte / uplink.load;
        double endPs = 0;
        for (int index = 0; index < uplink.count && endPs < (double) timePs + drainPs; index++) {
            endPs = Math.max(endPs, leftAdapterPs(uplink.flow(index).transfer, timePs) + (double) readAheadPs);
        }
        return (long) Math.max(0, Math.min(drainPs, endPs - (double) timePs));
    }

    /** When a transfer's last byte has left. What the switches' buffers can hold leaves at once, however slowly it goes on. */
    private double leftAdapterPs(BulkTransfer transfer, long timePs) {
        return system.hasBackpressure()
                        && !uplink.limiting
                        && transfer.rate > 0
                        && transfer.rate < STARVED * transfer.soloRate
                ? (double) timePs + (transfer.endPs() - (double) timePs) * transfer.rate / transfer.soloRate
                : transfer.endPs();
    }

    /** Sends an acknowledgement of the packet that has just arrived, ahead of any data. Returns when that arrives. */
    long acknowledge(Path back, FlowAdapter to, FlowClass trafficClass) {
        int bytes = system.traits().ackBytes();
        long builtPs = node.spent(Part.ADAPTER, handledPs(), handledPs() + spec().latencyPs());
        long leavesPs = uplink.book(builtPs, bytes, trafficClass) + (long) (uplink.load * uplink.packetPs / 2);
        long arrivesPs =
                back.send(leavesPs, bytes, trafficClass, system.fabric().cutThrough());
        if (node.explains()) {
            back.explain(node, to.node, bytes, builtPs, arrivesPs, system);
        }
        return arrivesPs;
    }
}
