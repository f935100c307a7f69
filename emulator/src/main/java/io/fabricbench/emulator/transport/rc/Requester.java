package io.fabricbench.emulator.transport.rc;

import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Timer;
import io.fabricbench.emulator.network.Opcode;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.transport.Connection;
import io.fabricbench.emulator.transport.Delivery;
import io.fabricbench.emulator.transport.OperationFrame;
import io.fabricbench.emulator.transport.ReorderBuffer;
import org.jspecify.annotations.Nullable;

/** Sends one end's requests. After a NAK, a gap or a timeout it goes back to the oldest unacknowledged packet. */
final class Requester {
    private final Connection connection;
    private final ReliableConnection.Tuning tuning;
    private final SendQueue queue;
    private final Timer timer;

    /** How far beyond the oldest unacknowledged packet it may send: no further than the responder can hold. */
    private final long furthestAhead;

    private @Nullable ReorderBuffer<OperationFrame> earlyResponses;

    /** When the timeout began to run. Progress moves only this, and the timer is moved to match when it fires. */
    private long waitingSincePs;

    private long notBeforePs;
    private int retries;
    private long rnrRetries;

    /** The highest PSN that the responder has reported. A read before it may still be waiting for its response. */
    private long reported;

    private long wentBackAt = -1;

    Requester(Connection connection, ReliableConnection.Tuning tuning) {
        this.connection = connection;
        this.tuning = tuning;
        this.queue = new SendQueue(connection, tuning.firstSequence());
        AdapterSpec adapter = connection.adapter.spec();
        this.furthestAhead = adapter.outOfOrder() ? adapter.reorderWindow() + 1 : Psn.MOST_OUTSTANDING - 1;
        this.timer = new Timer(connection.node, this::onTimer);
    }

    void enqueue(WorkRequest request) {
        queue.add(request);
        connection.wake();
    }

    @Nullable
    Frame produce() {
        SendQueue.Entry entry = queue.cursor;
        if (entry == null || !maySend(entry)) {
            return null;
        }
        long sequence = queue.next;
        OperationFrame frame = entry.frame(connection, OperationFrame.TYPE, sequence);
        frame.sequence = Psn.onWire(sequence);
        // The packet that fills the window asks for an ACK, since no other can follow it. So does the first packet
        // after going back, or a sender that needs longer than its timeout for ack_every packets would never get one.
        frame.wantsAck = frame.last
                || sequence - queue.acked == furthestAhead
                || sequence == wentBackAt
                || (sequence + 1 - entry.firstSequence) % connection.spec.ackEvery() == 0;
        connection.seal(frame, connection.spec.headerBytes(extensionBytes(frame)), sequence < queue.firstUnsent);
        if (!timer.isSet()) {
            waitingSincePs = connection.node.nowPs();
            timer.set(waitingSincePs + connection.spec.timeoutPs());
        }
        queue.sent(entry);
        return frame;
    }

    private boolean maySend(SendQueue.Entry entry) {
        if (notBeforePs > connection.node.nowPs()) {
            connection.wakeAt(notBeforePs);
            return false;
        }
        return queue.next - queue.acked <= furthestAhead
                && (queue.outstandingReads < tuning.outstandingReads()
                        || !entry.request.opcode().fetches())
                && connection.congestion.admits(queue.inFlightBytes());
    }

    private static int extensionBytes(OperationFrame frame) {
        if (frame.opcode.isAtomic()) {
            return ReliableConnection.ATOMIC_ETH_BYTES;
        }
        return frame.first && frame.opcode != Opcode.SEND ? ReliableConnection.RETH_BYTES : 0;
    }

    void onAck(Ack ack) {
        long expected = Psn.nearest(ack.expected, queue.acked);
        if (isStale(expected)) {
            return;
        }
        long bytesBefore = queue.ackedBytes();
        reported = Math.max(reported, expected);
        acknowledgeReported();
        switch (ack.syndrome) {
            case ACK -> onGapIf(queue.acked < expected, expected);
            case SEQUENCE_NAK -> retry();
            case RNR_NAK -> onRnrNak();
            case ACCESS_NAK -> fail(connection::failForAccess);
        }
        resumeSending(bytesBefore, ack.syndrome == Ack.Syndrome.ACK ? ack.ecnEcho : ack.marked());
    }

    /** Handles a packet of the response to a read or an atomic. Returns whether it keeps the frame. */
    boolean onResponse(OperationFrame frame) {
        frame.sequence = Psn.nearest(frame.sequence, queue.acked);
        if (isStale(frame.sequence)) {
            return false;
        }
        long bytesBefore = queue.ackedBytes();
        reported = Math.max(reported, frame.sequence);
        acknowledgeReported();
        boolean kept = placeOrHold(frame);
        resumeSending(bytesBefore, frame.marked());
        return kept;
    }

    private boolean isStale(long sequence) {
        return sequence < queue.acked || sequence > queue.firstUnsent;
    }

    private void resumeSending(long ackedBytesBefore, boolean marked) {
        connection.congestion.acknowledged(queue.ackedBytes() - ackedBytesBefore, marked);
        if (queue.cursor != null) {
            connection.wake();
        }
    }

    /**
     * Acknowledges the requests up to {@link #reported}. It stops at a read or an atomic, which only its response ends.
     */
    private void acknowledgeReported() {
        for (SendQueue.Entry oldest = queue.head;
                oldest != null
                        && queue.acked < reported
                        && !oldest.request.opcode().fetches();
                oldest = queue.head) {
            progress(oldest, Math.min(reported, oldest.endSequence));
        }
    }

    private void progress(SendQueue.Entry oldest, long upTo) {
        queue.acknowledge(oldest, upTo);
        retries = 0;
        rnrRetries = 0;
        waitingSincePs = connection.node.nowPs();
        if (queue.acked == queue.firstUnsent) {
            timer.clear();
        }
    }

    private boolean placeOrHold(OperationFrame frame) {
        if (frame.sequence > queue.acked) {
            connection.node.count(Counter.PACKETS_OUT_OF_ORDER, 1);
            onGapIf(true, frame.sequence);
            if (connection.adapter.spec().outOfOrder()) {
                earlyResponses = earlyResponses == null ? new ReorderBuffer<>(each -> each.sequence) : earlyResponses;
                earlyResponses.hold(frame);
                return true;
            }
            return false;
        }
        place(frame);
        ReorderBuffer<OperationFrame> early = earlyResponses;
        for (OperationFrame next; early != null && (next = early.takeBelow(queue.acked + 1)) != null; ) {
            place(next);
            connection.adapter.recycle(next);
        }
        return false;
    }

    private void place(OperationFrame response) {
        SendQueue.Entry oldest = queue.head;
        if (oldest != null && response.sequence == queue.acked) {
            Delivery.answer(
                    connection, oldest.request, response, (queue.acked - oldest.firstSequence) * connection.spec.mtu());
            progress(oldest, queue.acked + 1);
            acknowledgeReported();
        }
    }

    /** An implied NAK: a later packet has arrived while a response is still missing. */
    private void onGapIf(boolean missing, long sequence) {
        AdapterSpec adapter = connection.adapter.spec();
        boolean tolerated = adapter.outOfOrder() && sequence - queue.acked <= adapter.reorderWindow();
        if (missing && !tolerated && wentBackAt != queue.acked) {
            retry();
        }
    }

    private void onRnrNak() {
        if (rnrRetries++ == tuning.rnrRetries()) {
            fail(() -> connection.fail("the receiver had no receive posted in " + rnrRetries + " tries"));
            return;
        }
        long nowPs = connection.node.nowPs();
        notBeforePs = connection.node.spent(Part.RECOVERY, nowPs, nowPs + tuning.rnrDelayPs());
        retries = 0;
        timer.clear();
        queue.goBack();
    }

    private void onTimer() {
        if (waitingSincePs + connection.spec.timeoutPs() > connection.node.nowPs()) {
            timer.set(waitingSincePs + connection.spec.timeoutPs());
            return;
        }
        connection.node.count(Counter.TIMEOUTS, 1);
        connection.endpoint.stack().recovered(waitingSincePs);
        retry();
        connection.wake();
    }

    /** Goes back to the oldest unacknowledged packet. The timer restarts when that packet is sent. */
    private void retry() {
        if (retries++ == connection.spec.retries()) {
            fail(connection::failForLackOfProgress);
            return;
        }
        timer.clear();
        wentBackAt = queue.acked;
        connection.congestion.lost(connection.node.nowPs());
        queue.goBack();
    }

    private void fail(Runnable report) {
        timer.clear();
        report.run();
    }
}
