package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Node;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.network.Endpoint;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.transport.Connection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of one connection: its messages in order. The responses to a peer's reads have a connection of their
 * own, as they take turns with requests and do not queue behind them.
 *
 * <p>An alltoall uses each of a million connections once, so whatever only some of them need is made on first use.
 */
final class FlowConnection extends ConnectionPaths {
    final FlowNetwork network;
    final FlowEndpoint endpoint;
    final FlowAdapter adapter;
    final FlowEndpoint peer;
    final FlowAdapter peerAdapter;
    final int channel;
    final FlowClass trafficClass;
    final boolean carriesResponses;

    /** The connection's key at this end, and at the peer's. */
    final long key;

    final long peerKey;

    /** Messages that have been posted and not yet delivered, and reads and atomics that have not been answered. */
    int unfinished;

    /** The next connection in its endpoint's hash chain, and the next that waits for a turn at its adapter. */
    @Nullable
    FlowConnection nextOpen;

    @Nullable
    FlowConnection nextWaiting;

    /** For the {@link FlowReceiver}: when the last acknowledgement arrives, and what waits for a posted receive. */
    long acknowledgedPs;

    @Nullable
    HeldMessages held;

    private @Nullable Message first;
    private @Nullable Message last;
    private long queuedBytes;
    private int fetches;

    /** Messages whose descriptors are still on their way to the adapter. */
    private int posted;

    /** Whether it waits for its adapter, moves a bulk message or has stalled, so that a new message only has to queue. */
    private boolean busy;

    /** When its last bulk message was through, and when its last message arrives. A later one overtakes neither. */
    private long sentPs;

    private long arrivesPs;

    private @Nullable BulkSender bulk;
    private @Nullable ShortMessageWindow window;

    FlowConnection(
            FlowEndpoint endpoint,
            int rail,
            int peerId,
            int peerRail,
            int channel,
            int trafficClass,
            boolean carriesResponses) {
        this.network = endpoint.stack().network;
        this.endpoint = endpoint;
        this.adapter = endpoint.stack().adapter(rail);
        // The peer's endpoint is not read here, as that would be a cache miss of its own.
        FlowStack peerStack = network.stack(Endpoint.hostOf(peerId));
        this.peer = peerStack.endpoint(peerId);
        this.peerAdapter = peerStack.adapter(peerRail);
        this.channel = channel;
        this.trafficClass = network.classes[trafficClass];
        this.carriesResponses = carriesResponses;
        this.key = Connection.keyOf(endpoint.id(), rail, peerId, peerRail, channel);
        this.peerKey = Connection.keyOf(peerId, peerRail, endpoint.id(), rail, channel);
    }

    /** Takes a message that the adapter can start on at some time. */
    void post(Message message, long readyPs) {
        unfinished++;
        message.readyPs = readyPs;
        if (busy
                || posted > 0
                || first != null
                || !adapter.isFreeAt(readyPs)
                || !(message.inline || message.isBulk())) {
            posted++;
            message.schedule(Message.Stage.DESCRIPTOR_ARRIVES, adapter.node, readyPs);
        } else {
            // Nothing is ahead of it and it books no read on the bus, so it needs no event of its own.
            enqueue(message);
        }
    }

    void descriptorArrived(Message message) {
        posted--;
        enqueue(message);
    }

    private void enqueue(Message message) {
        if (message.isBulk() && !message.inline) {
            message.missPs = adapter.translateBulk(message.source, message.readyPs);
        }
        if (last == null) {
            first = message;
        } else {
            last.next = message;
        }
        last = message;
        addQueued(message.wireBytes);
        wake();
    }

    private void wake() {
        if (!busy && first != null) {
            busy = true;
            adapter.activate(this);
        }
    }

    /** Goes on sending after a wait. */
    void resume() {
        busy = false;
        wake();
    }

    /** One of its reads or atomics has been answered. */
    void answered() {
        unfinished--;
        fetches--;
        wake();
    }

    Message oldest() {
        return Objects.requireNonNull(first);
    }

    /** When its oldest message can start. */
    long nextReadyPs() {
        return Math.max(adapter.node.nowPs(), oldest().readyPs);
    }

    /** Starts the oldest message, when the adapter gives it its turn. Returns whether it wants another turn. */
    boolean sendNext() {
        Message message = oldest();
        if (message.opcode.fetches() && fetches == network.spec.traits().outstandingReads()) {
            busy = false;
            return false;
        }
        if (!findPaths(this)) {
            Stall.begin(this);
            return false;
        }
        long nowPs = adapter.node.nowPs();
        long lookaheadPs = network.fluid.lookaheadPs();
        // A host hears two lookaheads late that a bulk message is through, and dates the next one back.
        long startPs = Math.max(Math.max(message.readyPs, sentPs), nowPs - (sentPs > 0 ? 2 * lookaheadPs : 0));
        if (message.isBulk()) {
            bulkSender().askedPs = startPs;
            message.schedule(Message.Stage.FLOW_STARTS, network.fluid.node(), Math.max(nowPs, startPs) + lookaheadPs);
            return false;
        }
        long opensPs = window == null ? 0 : window.opensPs();
        if (opensPs > Math.max(startPs, nowPs)) {
            adapter.node.at(opensPs, this::resume);
            return false;
        }
        if (adapter.node.explains()) {
            Part heldBy = opensPs >= startPs ? Part.WAITING : bulk == null ? Part.LINK : bulk.slowedBy;
            adapter.node.spent(heldBy, message.readyPs, Math.max(startPs, opensPs));
        }
        sendPackets(removeOldest(), Math.max(startPs, opensPs));
        busy = first != null;
        return busy;
    }

    BulkSender bulkSender() {
        if (bulk == null) {
            bulk = new BulkSender(this);
        }
        return bulk;
    }

    Message removeOldest() {
        Message message = oldest();
        first = message.next;
        message.next = null;
        if (first == null) {
            last = null;
        }
        addQueued(-message.wireBytes);
        if (message.opcode.fetches()) {
            fetches++;
            unfinished++;
        }
        return message;
    }

    private void addQueued(long bytes) {
        queuedBytes += bytes;
        if (bulk != null && busy && first != null && first.isBulk()) {
            bulk.queuedBytes = bytesBehindOldest();
        }
    }

    /** Between windows: the share of its one undelivered message that has been sent by some time, if it has such a message. */
    double shareSent(long timePs) {
        if (first == null) {
            return unfinished > posted ? 1 : 0;
        }
        if (bulk == null || bulk.activeAt < 0) {
            return 0;
        }
        double leftBytes = bulk.leftBytes - bulk.rate * (double) Math.max(0, timePs - bulk.sincePs);
        return 1 - Math.max(0, leftBytes) / (double) first.wireBytes;
    }

    long bytesBehindOldest() {
        return first == null ? 0 : queuedBytes - first.wireBytes;
    }

    /** The bytes on the wire that its queued messages have yet to move, while none is moving. */
    double unsentBytes() {
        return (double) queuedBytes - (bulk == null ? 0 : bulk.resumesAfterBytes);
    }

    private void sendPackets(Message message, long startPs) {
        if (adapter.windowBytes != Double.POSITIVE_INFINITY && message.payloadBytes > 0) {
            window = window == null ? new ShortMessageWindow() : window;
            window.take(message, startPs);
        }
        watchForQueues(message);
        boolean cutThrough = network.spec.fabric().cutThrough();
        for (int packet = 0; packet < message.packets; packet++) {
            int wireBytes = message.wireBytes(packet);
            long leavesPs = adapter.transmit(message, packet, startPs);
            Path path = nextPath(leavesPs, trafficClass, network.spec);
            adapter.watchForQueue(path, trafficClass);
            deliver(
                    message,
                    packet,
                    path,
                    leavesPs,
                    path.send(leavesPs, wireBytes, trafficClass, cutThrough),
                    adapter.node);
            network.countReceived(wireBytes);
        }
    }

    /** Notes what a message of single packets meets that could draw a warning. */
    private void watchForQueues(Message message) {
        boolean hasFullPacket = message.payloadBytes >= network.spec.mtu();
        if (hasFullPacket) {
            network.fluid.shortMessages.countStart();
        }
        if (hasFullPacket && !network.fluid.isIdle()) {
            network.fluid.shortMessages.check(shortestPath().links(), (double) message.wireBytes, trafficClass);
        }
        if (network.hasJobs && !network.fluid.isIdle()) {
            network.queuesOfOtherJobs.count(this, shortestPath().links(), 1);
        }
    }

    /** Has a packet arrive at the peer: at its ideal time, unless that would overtake another or be too soon for the engine. */
    void deliver(Message message, int packet, Path path, long leavesPs, long idealPs, Node current) {
        arrivesPs = Math.max(Math.max(arrivesPs, idealPs), current.nowPs() + network.fluid.lookaheadPs());
        EventNode target = peerAdapter.node;
        if (current.explains()) {
            int wireBytes = message.wireBytes(message.isBulk() ? 0 : packet);
            path.explain(adapter.node, target, wireBytes, leavesPs, arrivesPs, network.spec);
        }
        if (packet == message.packets - 1) {
            message.schedule(Message.Stage.ARRIVES, target, arrivesPs);
        } else {
            target.at(arrivesPs, message, packet);
        }
    }

    /** On the fluid's node: a bulk message was through at some time. Returns the next one if that goes on at once. */
    @Nullable
    Message bulkSent(long timePs, BulkCosts costs) {
        sentPs = timePs;
        if (first == null) {
            busy = false;
        } else if (first.readyPs <= timePs && costs.suit(first)) {
            return first;
        } else {
            resumeFromFluid(0);
        }
        return null;
    }

    /** A fault has stopped its bulk message at some time. */
    void bulkInterrupted(long timePs) {
        sentPs = timePs;
        resumeFromFluid(timePs);
    }

    private void resumeFromFluid(long notBeforePs) {
        adapter.node.at(
                Math.max(notBeforePs, network.fluid.node().nowPs()) + network.fluid.lookaheadPs(), this::resume);
    }

    /** Fails the run, as an error completion would. */
    void fail(String cause) {
        FlowStack stack = endpoint.stack();
        throw new RunFailure("A transfer from %s to %s on rail %d failed: %s."
                .formatted(stack.nameOf(adapter.host), stack.nameOf(peerAdapter.host), adapter.rail(), cause));
    }
}
