package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Packet;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.network.TrafficClasses;
import io.fabricbench.emulator.topology.PathNumbers;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Where an adapter meets the fabric: its one port. */
public final class HostPort implements EventNode.Receiver {
    /** The adapter's side. */
    public interface Listener {
        /** A whole packet has arrived. It takes up room in the port's buffer until {@link #release}. */
        void arrived(FabricPacket packet);

        /** A packet that was held back by flow control may be able to leave at this time. */
        void mayTransmitAt(long timePs);
    }

    final Port port;

    private final EventNode node;
    private final TrafficClasses classes;

    /** How the switches trim, or null if they do not. */
    private final @Nullable OutputLimit trimming;

    private final PathNumbers paths;
    private final PacketLoss loss;
    private final boolean lossy;

    private final RandomStream faults;
    private final LongConsumer releaseNow;
    private @Nullable Listener listener;
    private long receivedBytes;

    HostPort(
            EventNode node,
            int host,
            int rail,
            Switch leaf,
            int leafPort,
            Port.Cable uplink,
            FabricSpec spec,
            @Nullable OutputLimit limit,
            PacketLoss loss,
            long seed) {
        this.node = node;
        this.port = new Port(
                node,
                (number, timePs) -> listener().mayTransmitAt(timePs),
                rail,
                leaf,
                leafPort,
                uplink,
                spec.flowControl());
        this.classes = spec.classes();
        this.trimming = limit != null && limit.trimmedBytes() > 0 ? limit : null;
        this.paths = new PathNumbers(spec.routing(), spec.routes(), seed, host, rail);
        this.loss = loss;
        this.lossy = !loss.equals(PacketLoss.NONE);
        long owner = (long) host << 16 | rail;

        this.faults = new RandomStream(seed, RandomStream.Purpose.FAULTS, owner);
        this.releaseNow =
                classAndBytes -> release((int) (classAndBytes >>> Integer.SIZE), (int) classAndBytes, node.nowPs());
        node.addPort(this);
    }

    public void listen(Listener adapter) {
        listener = adapter;
    }

    private Listener listener() {
        return Objects.requireNonNull(listener);
    }

    public TrafficClasses classes() {
        return classes;
    }

    /** The rate that the link came up at. */
    public long bitsPerSecond() {
        return port.cable.bitsPerSecond();
    }

    /** Addresses a packet to a host's adapter on this port's own rail. See {@link PathNumbers#next}. */
    public void address(FabricPacket packet, int host, long flow, long turn) {
        address(packet, host, port.index, flow, turn);
    }

    /** Addresses a packet to any adapter that the topology joins to this one. */
    public void address(FabricPacket packet, int host, int adapter, long flow, long turn) {
        packet.address(host, adapter, paths.next(host, flow, turn), paths.choices());
    }

    /** Addresses a packet whose sender picks its path. See {@link PathNumbers#byEntropy}. */
    public void steer(FabricPacket packet, int host, int adapter, long flow, int entropy) {
        packet.address(host, adapter, paths.byEntropy(host, flow, entropy), paths.choices());
    }

    /**
     * The broadcast tree from this port to the hosts from {@code fromHost} up to, but not including, {@code toHost}.
     */
    public BroadcastTree broadcastTree(int fromHost, int toHost) {
        return new BroadcastTree(port, port.index, fromHost, toHost);
    }

    /**
     * When a packet that is ready at the given time can start to leave, as far as is known. If it lacks credit, the
     * listener hears when that may change.
     */
    public long earliestStartPs(FabricPacket packet, long readyPs) {
        long fromPs = Math.max(Math.max(readyPs, port.freePs), node.nowPs());
        Lane lane = port.lane(packet.trafficClass);
        return lane.maySend(node.nowPs(), packet.blocks()) ? fromPs : lane.opensAt(fromPs, packet.blocks());
    }

    /** Sends a packet whose {@link #earliestStartPs} is now. */
    public void transmit(FabricPacket packet, long readyPs) {
        if (port.down) {
            drop(packet);
        } else {
            port.stallPs += node.nowPs() - Math.max(port.freePs, readyPs);
            packet.leftPs = node.nowPs();
            int inSwitches = trimming != null && packet.control ? trimming.controlClass() : packet.trafficClass;
            port.transmit(
                    port.lane(packet.trafficClass), FabricHeader.of(node, packet, inSwitches, 0, 0), 0, node.nowPs());
        }
    }

    /** Frees the room of a packet that arrived, now or once the adapter has moved it on. */
    public void release(int trafficClass, int wireBytes, long timePs) {
        if (port.usesCredit || timePs == node.nowPs()) {
            port.lane(trafficClass).release(wireBytes, timePs, timePs);
        } else {
            node.at(timePs, releaseNow, (long) trafficClass << Integer.SIZE | wireBytes);
        }
    }

    @Override
    public void onUpdate(int lane, long update, long windowStartPs) {
        port.lane(lane).onUpdate(update, windowStartPs);
    }

    @Override
    public void receive(Packet arrival) {
        FabricPacket packet = (FabricPacket) arrival;
        Lane lane = port.lane(packet.trafficClass);
        if (!lane.hasRoom(packet.wireBytes)) {
            if (trimming == null) {
                drop(packet);
                return;
            }
            trim(packet, trimming.trimmedBytes());
        }
        lane.admit(packet.wireBytes, node.nowPs());
        if (port.down || (lossy && faults.chance(loss.lost()))) {
            release(packet.trafficClass, packet.wireBytes, node.nowPs());
            drop(packet);
        } else {
            if (lossy && faults.chance(loss.corrupted())) {
                packet.corrupt(faults.nextLong());
            }
            receivedBytes += packet.wireBytes;
            listener().arrived(packet);
        }
    }

    /** An adapter that cannot keep up with its link trims as a switch does. It always has room for a header. */
    private void trim(FabricPacket packet, int leftBytes) {
        if (!packet.control && !packet.trimmed) {
            node.count(Counter.PACKETS_TRIMMED, 1);
            packet.trimmed = true;
            packet.trimmedAtLastHop = true;
            packet.wireBytes = Math.min(packet.wireBytes, leftBytes);
        }
    }

    private void drop(FabricPacket packet) {
        node.count(Counter.PACKETS_DROPPED, 1);
        node.pool().give(packet);
    }

    /** Between windows: bytes received since the last call, headers included. */
    long takeReceivedBytes() {
        long bytes = receivedBytes;
        receivedBytes = 0;
        return bytes;
    }
}
