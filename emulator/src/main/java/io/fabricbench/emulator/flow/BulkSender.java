package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.transport.TransportTraits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves the bulk messages of one connection as a fluid. It keeps its flows for as long as the messages cost the same. */
final class BulkSender extends BulkTransfer {
    /** In a message of at most this many packets, the order of single packets on a half-duplex bus matters. */
    private static final int FEW_PACKETS = 16;

    /** When the connection's oldest message is to start, on the hosts' clock. */
    long askedPs;

    /** How much of that message had moved when a fault stopped it. */
    double resumesAfterBytes;

    private final FlowConnection connection;
    private @Nullable BulkCosts costs;

    /** The version of the fabric that its flows were built for. */
    private int version = -1;

    BulkSender(FlowConnection connection) {
        super(connection.network.fluid, connection.trafficClass);
        this.connection = connection;
    }

    int jobKey() {
        return connection.endpoint.jobKey();
    }

    /** On the fluid's node: starts the connection's oldest message. */
    void start(Message message) {
        FlowNetwork network = connection.network;
        if (connection.pathsVersion != network.fabric.version()) {
            connection.bulkInterrupted(askedPs);
            return;
        }
        if (costs == null || version != connection.pathsVersion || !costs.suit(message)) {
            build(message);
        }
        if (!network.spec.bus().duplex() && message.packets <= FEW_PACKETS && isRelaying()) {
            network.blindSpots.add(BlindSpot.RELAY_ON_A_HALF_DUPLEX_BUS);
        }
        queuedBytes = connection.bytesBehindOldest();
        network.fluid.start(this, (double) message.wireBytes - resumesAfterBytes, askedPs);
    }

    /** Whether its adapter is receiving a bulk message from some other adapter than the peer's. */
    private boolean isRelaying() {
        SharedLink downlink = connection.adapter.downlink;
        return downlink.count > 0
                && downlink.flow(0).transfer instanceof BulkSender other
                && other.connection.adapter != connection.peerAdapter;
    }

    private void build(Message message) {
        FlowSpec spec = connection.network.spec;
        FlowBuilder builder = connection.network.builder;
        FlowAdapter adapter = connection.adapter;
        Path[] paths = connection.pathsOut;
        BulkCosts each = adapter.costsOf(message);
        costs = each;
        version = connection.pathsVersion;
        adapter.movedBulk = true;
        connection.peerAdapter.movedBulk = true;
        flows = new Flow[paths.length];
        for (int index = 0; index < paths.length; index++) {
            each.addSource(builder, adapter);
            builder.add(paths[index]);
            each.addTarget(builder, connection.peerAdapter);
            flows[index] = builder.build(this, paths[index].share());
        }
        if (each.requestPsPerByte() > 0) {
            builder.add(adapter.toMemory, 0, each.requestPsPerByte());
        }
        ackPath = NO_LINKS;
        if (spec.traits().acknowledgesAll() || !message.opcode.isResponse()) {
            addAcknowledgements(builder, message, spec.traits());
        }
        builder.buildSide(this);
        windowBytes = adapter.windowBytes;
        limitTo(windowBytes == Double.POSITIVE_INFINITY ? windowBytes : windowRate(each, spec));
    }

    private void addAcknowledgements(FlowBuilder builder, Message message, TransportTraits traits) {
        Path[] pathsBack = connection.pathsBack;
        ackPath = pathsBack.length == 1 ? pathsBack[0].links() : NO_LINKS;
        acksPerPacket = 1.0 / traits.ackEvery();
        // The last acknowledgement is booked as a single packet.
        double ackShare = Math.floor((message.packets - 1.0) / traits.ackEvery())
                * traits.ackBytes()
                / (double) message.wireBytes;
        for (Path back : pathsBack) {
            for (int hop = 0; !back.detour() && hop < back.links().length; hop++) {
                builder.add(back.links()[hop], 0, ackShare * back.share() * back.links()[hop].linePsPerByte);
            }
        }
    }

    /** A window allows its bytes once in a round trip. */
    private double windowRate(BulkCosts each, FlowSpec spec) {
        return Math.ceil(windowBytes / spec.mtu())
                * each.packetBytes()
                / (double) connection.roundTripPs(each.fetchPs, each.packetBytes(), spec);
    }

    @Override
    long sent(long timePs) {
        Message message = connection.removeOldest();
        BulkCosts each = Objects.requireNonNull(costs);
        FlowNetwork network = connection.network;
        Path path = connection.shortestPath();
        resumesAfterBytes = 0;
        watchForBlindSpots(network);
        // The fluid's time has covered every packet at the slowest stage. One packet still has the other stages to
        // pass.
        long leavesPs = timePs + message.missPs + each.fetchPs - (long) (each.packetBytes() * slowestPsPerByte);
        long arrivesPs =
                leavesPs + path.idlePs(each.packetBytes(), network.spec.fabric().cutThrough());
        if (network.fluid.node().explains()) {
            explain(message, each, leavesPs);
        }
        message.spanPs =
                Math.max(0, timePs + network.fluid.lookaheadPs() - startPs) / message.packets * (message.packets - 1);
        each.countSent(connection.adapter);
        each.countReceived(connection.peerAdapter);
        connection.deliver(message, message.packets - 1, path, leavesPs, arrivesPs, network.fluid.node());
        Message next = connection.bulkSent(timePs, each);
        return next == null ? 0 : next.wireBytes;
    }

    /** Notes what the message that has just been sent met on its way, if that could draw a warning. */
    private void watchForBlindSpots(FlowNetwork network) {
        if (slowedBy == Part.FABRIC && network.fabric.spraysUnevenly) {
            network.blindSpots.add(BlindSpot.UNEVEN_SPRAYING);
        }
        for (int index = 0; network.hasJobs && index < flows.length; index++) {
            network.queuesOfOtherJobs.count(connection, flows[index].links, flows[index].share);
        }
    }

    /** Tells the critical path of a message: its first packet's fetch, and then the resource that set its rate. */
    private void explain(Message message, BulkCosts each, long leavesPs) {
        EventNode node = connection.adapter.node;
        long latencyPs = connection.adapter.spec().latencyPs();
        long fetchedPs =
                node.spent(Part.BUS, message.readyPs, message.readyPs + message.missPs + each.fetchPs - latencyPs);
        long builtPs = node.spent(Part.ADAPTER, fetchedPs, fetchedPs + latencyPs);
        node.spent(slowedBy, builtPs, leavesPs);
    }

    @Override
    void interrupted(long timePs) {
        resumesAfterBytes = (double) connection.oldest().wireBytes - Math.max(1, leftBytes);
        connection.bulkInterrupted(timePs);
    }
}
