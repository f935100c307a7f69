package io.fabricbench.emulator.transport.rc;

import io.fabricbench.emulator.adapter.AdapterSpec;
import io.fabricbench.emulator.adapter.Frame;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.network.Opcode;
import io.fabricbench.emulator.transport.Connection;
import io.fabricbench.emulator.transport.Delivery;
import io.fabricbench.emulator.transport.OperationFrame;
import io.fabricbench.emulator.transport.ReorderBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the other end's requests in order, each once. It answers a gap with one NAK, and answers a duplicate
 * again without carrying it out.
 */
final class Responder {
    private final Connection connection;
    private final ReliableConnection.Tuning tuning;
    private final Delivery delivery;
    private @Nullable ResponseQueue responses;
    private @Nullable ReorderBuffer<OperationFrame> early;
    private long expected;

    /** The PSN in the last acknowledgement. */
    private long reported;

    private boolean nakSent;
    private boolean sawMark;

    Responder(Connection connection, ReliableConnection.Tuning tuning) {
        this.connection = connection;
        this.tuning = tuning;
        this.delivery = new Delivery(connection);
        this.expected = tuning.firstSequence();
        this.reported = expected;
    }

    /** Returns whether it keeps the frame. */
    boolean receive(OperationFrame frame) {
        frame.sequence = Psn.nearest(frame.sequence, expected);
        sawMark |= frame.marked();
        if (frame.sequence > expected) {
            return onGap(frame);
        }
        if (frame.sequence < expected) {
            onDuplicate(frame);
            return false;
        }
        execute(frame);
        ReorderBuffer<OperationFrame> held = early;
        for (OperationFrame next; held != null && (next = held.takeBelow(expected + 1)) != null; ) {
            if (next.sequence == expected) {
                execute(next);
            }
            connection.adapter.recycle(next);
        }
        return false;
    }

    @Nullable
    Frame produce() {
        return responses == null ? null : responses.produce();
    }

    /** With {@code out_of_order} it holds every early packet, since the requester sends no more than it can hold. */
    private boolean onGap(OperationFrame frame) {
        connection.node.count(Counter.PACKETS_OUT_OF_ORDER, 1);
        AdapterSpec adapter = connection.adapter.spec();
        if (!adapter.outOfOrder() || frame.sequence - expected > adapter.reorderWindow()) {
            if (!nakSent) {
                sendNak(Ack.Syndrome.SEQUENCE_NAK);
            }
        } else if (frame.sequence - reported > adapter.reorderWindow()) {
            // The requester has stopped at the end of its window, and has not heard that the window has moved.
            acknowledge(Ack.Syndrome.ACK);
        }
        if (adapter.outOfOrder()) {
            early = early == null ? new ReorderBuffer<>(each -> each.sequence) : early;
            early.hold(frame);
        }
        return adapter.outOfOrder();
    }

    private void onDuplicate(OperationFrame frame) {
        if (frame.opcode == Opcode.READ_REQUEST) {
            Buffer source = delivery.open(frame);
            if (source != null) {
                responses().startAgainAt(frame.sequence);
                responses().addRead(frame.sequence, source);
            }
        } else if (frame.opcode.isAtomic()) {
            responses().replayAtomic(frame.sequence);
        } else if (frame.wantsAck) {
            acknowledge(Ack.Syndrome.ACK);
        }
    }

    private void execute(OperationFrame frame) {
        Delivery.Outcome outcome = switch (frame.opcode) {
            case SEND -> delivery.send(frame);
            case WRITE -> write(frame);
            default -> fetch(frame);
        };
        if (outcome != Delivery.Outcome.DONE) {
            sendNak(outcome == Delivery.Outcome.RECEIVER_NOT_READY ? Ack.Syndrome.RNR_NAK : Ack.Syndrome.ACCESS_NAK);
            return;
        }
        nakSent = false;
        if (frame.opcode.fetches()) {
            expected += connection.spec.packets(frame.lengthBytes);
        } else {
            expected++;
            if (frame.wantsAck) {
                acknowledge(Ack.Syndrome.ACK);
            }
        }
    }

    private Delivery.Outcome write(OperationFrame frame) {
        Delivery.Outcome outcome = delivery.place(frame);
        if (outcome == Delivery.Outcome.DONE && frame.last) {
            delivery.finishWrite(frame);
        }
        return outcome;
    }

    private Delivery.Outcome fetch(OperationFrame frame) {
        Buffer target = delivery.open(frame);
        if (target == null) {
            return Delivery.Outcome.DENIED;
        }
        if (frame.opcode == Opcode.READ_REQUEST) {
            responses().addRead(expected, target);
        } else {
            responses().addAtomic(expected, delivery.update(frame, target));
        }
        return Delivery.Outcome.DONE;
    }

    private void sendNak(Ack.Syndrome syndrome) {
        nakSent = true;
        acknowledge(syndrome);
    }

    /** Reports the PSN that is expected next. The acknowledgement must not overtake responses to earlier requests. */
    private void acknowledge(Ack.Syndrome syndrome) {
        reported = expected;
        if (responses != null && responses.arePending()) {
            responses.addAcknowledgement(expected, syndrome);
            return;
        }
        Ack ack = Ack.of(connection, syndrome, expected, sawMark);
        sawMark = false;
        connection.sendControl(ack, connection.spec.ackBytes(ReliableConnection.AETH_BYTES));
    }

    private ResponseQueue responses() {
        if (responses == null) {
            responses = new ResponseQueue(connection, tuning.outstandingReads());
        }
        return responses;
    }
}
