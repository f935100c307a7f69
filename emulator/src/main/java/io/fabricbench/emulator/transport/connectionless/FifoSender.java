package io.fabricbench.emulator.transport.connectionless;

import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.engine.Timer;
import io.fabricbench.emulator.transport.SequenceSet;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Makes one ordered, reliable stream to a peer out of datagrams on any rail. On a timeout it repeats only the oldest
 * packet, in case the peer is merely slow, and the answer to that tells which others to repeat.
 */
final class FifoSender {
    /** In the place where an RDMA packet names its context. */
    static final int NO_CONTEXT = -1;

    /** In an acknowledgement that no packet asked for, and that so says nothing of the round trip. */
    static final long NO_STAMP = -1;

    /** An acknowledgement's bitmap covers 64 packets, so this many survive the loss of one acknowledgement. */
    private static final int MOST_PACKETS_AN_ACK = 32;

    private final Peer peer;
    private final Software software;
    private final Timer timer;
    private final ArrayDeque<FifoMessage> unsent = new ArrayDeque<>(1);
    private final ArrayDeque<FifoMessage> unacknowledged = new ArrayDeque<>(1);
    private final SequenceSet arrived = new SequenceSet();
    private long acknowledged;
    private long next;
    private long endSequence;
    private long progressPs;

    /** After a timeout: when it was, and the first packet that had not been sent by then. */
    private long timedOutPs = Time.NEVER;

    private long suspectBelow;

    /** Counts packets, which take a pair's routes in turn. */
    private long turn;

    FifoSender(Peer peer) {
        this.peer = peer;
        this.software = peer.software;
        this.timer = new Timer(software.node, this::onTimer);
    }

    void send(FifoMessage.Contents contents, int rail, @Nullable Runnable onAcknowledged) {
        FifoMessage message = new FifoMessage(peer, contents, rail, endSequence, onAcknowledged);
        endSequence = message.endSequence;
        unsent.addLast(message);
        unacknowledged.addLast(message);
        fillWindow();
    }

    void tell(Header header, int rail) {
        send(FifoMessage.Contents.control(header), rail, null);
    }

    private void fillWindow() {
        int window = software.tuning.fifoWindow();
        int ackEvery = Math.min(Math.min(software.tuning.spec().ackEvery(), MOST_PACKETS_AN_ACK), (window + 1) / 2);
        while (!unsent.isEmpty() && next - acknowledged < window) {
            FifoMessage message = unsent.getFirst();
            long sequence = next++;
            boolean last = next == message.endSequence;
            transmit(message, sequence, next % ackEvery == 0 || (last && message.onAcknowledged != null), false);
            if (last) {
                unsent.removeFirst();
            }
        }
    }

    private void transmit(FifoMessage message, long sequence, boolean wantsAck, boolean resent) {
        Rail rail = peer.paths.choose(message.rail);
        Frame frame = message.build(rail, sequence);
        frame.wantsAck = wantsAck;
        frame.compare = peer.receiver.executed();
        rail.seal(frame, rail.spec.headerBytes(Rail.FIFO_HEADER), turn++, resent);
        rail.fifos.send(frame, software.nowPs(), message);
    }

    /** An acknowledgement also reports, in its operand, which of the 64 packets up to its sequence have arrived. */
    void onAck(Frame ack) {
        for (long bits = ack.operand; bits != 0; bits &= bits - 1) {
            arrived.add(ack.sequence - Long.numberOfTrailingZeros(bits));
        }
        if (ack.stampPs != NO_STAMP) {
            peer.paths.answered(ack.stampPs);
        }
        acknowledgedBelow(ack.compare);
        if (ack.stampPs >= timedOutPs) {
            repeatSuspects();
        }
    }

    /** The peer has carried out all packets below a number. */
    void acknowledgedBelow(long sequence) {
        if (sequence <= acknowledged) {
            return;
        }
        acknowledged = sequence;
        progressPs = software.node.nowPs();
        while (arrived.firstMissing() < sequence) {
            arrived.add(arrived.firstMissing());
        }
        while (!unacknowledged.isEmpty() && unacknowledged.getFirst().endSequence <= sequence) {
            Runnable action = unacknowledged.removeFirst().onAcknowledged;
            if (action != null) {
                action.run();
            }
        }
        fillWindow();
        watch();
    }

    private void repeatSuspects() {
        timedOutPs = Time.NEVER;
        for (FifoMessage message : unacknowledged) {
            long end = Math.min(message.endSequence, suspectBelow);
            for (long sequence = Math.max(message.firstSequence, acknowledged); sequence < end; sequence++) {
                if (!arrived.contains(sequence)) {
                    transmit(message, sequence, true, true);
                }
            }
        }
    }

    /** Sets the timer for the oldest message. Time spent in this host's own send FIFO does not count. */
    void watch() {
        FifoMessage oldest = unacknowledged.peekFirst();
        if (oldest == null || oldest.queued > 0 || peer.hasFailed()) {
            timer.clear();
        } else {
            timer.set(Math.max(software.node.nowPs(), waitingSincePs(oldest) + peer.paths.waitPs()));
        }
    }

    private long waitingSincePs(FifoMessage oldest) {
        return Math.max(oldest.leftPs, progressPs);
    }

    private void onTimer() {
        FifoMessage oldest = unacknowledged.getFirst();
        long sincePs = waitingSincePs(oldest);
        if (oldest.queued > 0 || peer.hasFailed() || sincePs + peer.paths.waitPs() > software.node.nowPs()) {
            watch();
        } else if (peer.paths.timedOut(sincePs)) {
            timedOutPs = software.node.nowPs();
            suspectBelow = next;
            transmit(oldest, acknowledged, true, true);
        }
    }
}
