package io.fabricbench.emulator.engine;

import org.jspecify.annotations.Nullable;

/** The only way from one node to another. Everything sent over it takes at least its delay. */
public class Wire {
    private final Inboxes inboxes;
    private final @Nullable Outbox outbox;
    private final int farSlot;
    private final int farPort;
    private final int farNode;
    private final long delayPs;
    private final boolean joinsSatellite;

    protected Wire(Node from, Node to, int farPort, long delayPs) {
        this.inboxes = to.partition.inboxes;
        this.outbox = to.partition.outboxFrom(from.partition.thread);
        this.farSlot = to.slot;
        this.farPort = farPort;
        this.farNode = to.id();
        this.delayPs = delayPs;
        this.joinsSatellite = from.satellites == to.partition || to.satellites == from.partition;
        from.engine.addWire(from, to, delayPs);
    }

    public final int farPort() {
        return farPort;
    }

    public final int farNode() {
        return farNode;
    }

    public final long delayPs() {
        return delayPs;
    }

    /** Whether one end is a satellite of the other. One thread then runs both in turn, so each may touch the other's state. */
    public final boolean joinsSatellite() {
        return joinsSatellite;
    }

    /** Sends a copy of a {@link PacketHeader}. It must leave now or later, and later than the header before it. */
    protected final void send(long[] header, int at, long leavesPs) {
        header[at + PacketHeader.DUE] = leavesPs + delayPs;
        header[at + PacketHeader.ID_AND_PORT] = PacketHeader.idAndPort(PacketHeader.packetId(header, at), farPort);
        if (outbox == null) {
            inboxes.addPacket(farSlot, header, at);
        } else {
            outbox.addPacket(farSlot, header, at);
        }
    }

    /** Sends one of the {@link FlowControlUpdates} to a lane of the far port. It must leave now or later. */
    public final void sendUpdate(int lane, long leavesPs, int code) {
        long update = FlowControlUpdates.of(leavesPs + delayPs, code);
        int portAndLane = farPort << FlowControlUpdates.LANE_BITS | lane;
        if (outbox == null) {
            inboxes.addUpdate(farSlot, update, portAndLane);
        } else {
            outbox.addUpdate(farSlot, update, portAndLane);
        }
    }
}
