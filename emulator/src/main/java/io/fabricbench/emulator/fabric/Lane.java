package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.FlowControlUpdates;
import io.fabricbench.emulator.engine.Node;

/**
 * One virtual lane of a port, which is one deadlock channel of one traffic class. For sending it has credit and the queues that wait for it, and for receiving a buffer.
 */
final class Lane extends CreditState {
    static final int NUMBER_BITS = FlowControlUpdates.LANE_BITS;

    final Port port;
    final byte trafficClass;

    /** The same lane at the other end of the cable. */
    Lane far = this;

    /** The next lane of the same port and class. These lanes form a ring. */
    Lane next = this;

    /** The queue whose turn comes last, in a ring of queues. Its successor is served next. */
    int lastQueue = OutputQueues.NONE;

    /** In the first lane of a class, on a port with several: the bytes that wait in that class. */
    long classBytes;

    private long occupiedBytes;
    private boolean pausing;

    /** Of the occupied bytes, those that came after a pause. They lie in the lane's own headroom, outside a shared buffer. */
    private long headroomBytes;

    /** Identifies the lane within its node: its port's number and its own. */
    final int id;

    Lane(Port port, int number, int credits) {
        super(credits);
        this.id = port.index << NUMBER_BITS | number;
        this.port = port;
        this.trafficClass = (byte) (number / port.cable.channels());
    }

    static int portOf(int id) {
        return id >> NUMBER_BITS;
    }

    static int numberOf(int id) {
        return id & ((1 << NUMBER_BITS) - 1);
    }

    @Override
    void mayOpenAt(long timePs) {
        port.mayOpenAt(timePs);
    }

    @Override
    Node node() {
        return port.node;
    }

    /**
     * Whether a packet may leave at a time. Without pause frames credit only grows, so enough of it needs no counting.
     */
    boolean maySend(long timePs, int blocks) {
        return (!port.usesPauses && hasCounted(blocks)) || creditsAt(timePs) >= blocks;
    }

    /** Whether the lane's own buffer has room for an arriving packet. Only one without flow control can lack it. */
    boolean hasRoom(int bytes) {
        return port.usesCredit || port.usesPauses || occupiedBytes + bytes <= port.buffer.bytes();
    }

    /** Counts the room that an arriving packet takes, and pauses its sender if that leaves too little. */
    void admit(int bytes, long nowPs) {
        if (port.usesCredit) {
            return;
        }
        occupiedBytes += bytes;
        SharedBuffer shared = port.shared;
        if (shared != null && pausing) {
            headroomBytes += bytes;
        } else if (shared != null) {
            shared.take(bytes);
        }
        if (port.usesPauses && !pausing && occupiedBytes > pauseAboveBytes()) {
            pausing = true;
            port.node.count(Counter.PAUSE_FRAMES, 1);
            port.sendUpdate(numberOf(id), nowPs, PAUSE);
        }
    }

    private long pauseAboveBytes() {
        return port.shared == null ? port.buffer.pauseAboveBytes() : port.shared.thresholdBytes();
    }

    /** Frees the room of a packet that starts to leave now. Its credit goes back once all of it has left. */
    void release(int bytes, long nowPs, long leftPs) {
        if (port.usesCredit) {
            int blocks = BufferSize.blocks(bytes);
            if (port.joinsSatellite() && far.takesUpdateAtOnce()) {
                far.addPending(FlowControlUpdates.of(leftPs + port.delayPs(), blocks));
            } else {
                port.sendUpdate(numberOf(id), leftPs, blocks);
            }
            port.explainFlowControl(leftPs);
            return;
        }
        occupiedBytes -= bytes;
        if (port.shared != null) {
            long fromHeadroom = Math.min(bytes, headroomBytes);
            headroomBytes -= fromHeadroom;
            port.shared.give(bytes - fromHeadroom);
        }
        if (pausing
                && headroomBytes == 0
                && occupiedBytes <= Math.max(0, pauseAboveBytes() - port.buffer.resumeGapBytes())) {
            pausing = false;
            port.sendUpdate(numberOf(id), nowPs, RESUME);
            port.explainFlowControl(nowPs);
        }
    }
}
