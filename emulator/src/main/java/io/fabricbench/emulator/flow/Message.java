package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.TimedEvent;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.network.Opcode;
import io.fabricbench.emulator.network.WorkRequest;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A work request on its way, or the response to one, with the sizes of the packets that it would be cut into. */
class Message extends TimedEvent implements LongConsumer {
    /** A message of at most this many packets is booked packet by packet, which is about as quick as starting a flow. */
    static final int MOST_SINGLE_PACKETS = 4;

    /** What happens to it next. One follows another, so the message itself is the event for each. */
    enum Stage {
        DESCRIPTOR_ARRIVES,
        FLOW_STARTS,
        ARRIVES,
        ACKNOWLEDGED
    }

    /** The answer to a read or an atomic. */
    static final class Response extends Message {
        /** The connection that waits for it. */
        final FlowConnection asker;

        /** The word's value before an atomic. */
        long oldValue;

        Response(FlowConnection connection, Opcode opcode, Message asked, Buffer source) {
            super(connection, opcode, asked.request, source);
            this.asker = asked.connection;
        }
    }

    final FlowConnection connection;
    final Opcode opcode;

    /** The request or, for a response, the request that it answers. */
    final WorkRequest request;

    /** Where its payload comes from. */
    final Buffer source;

    /** Its payload, with any note. */
    final long payloadBytes;

    final long wireBytes;
    final int packets;
    final boolean inline;

    /** The real bytes as they were when it was sent, if its buffer has any. */
    final byte @Nullable [] content;

    /** When the adapter could start on it. */
    long readyPs;

    /** For a bulk message: what a miss in the translation cache adds. */
    long missPs;

    /** For a bulk message: the time from the arrival of its first packet to that of its last. */
    long spanPs;

    /** The next in its connection's queue. */
    @Nullable
    Message next;

    private final int noteBytes;
    private Stage stage = Stage.DESCRIPTOR_ARRIVES;

    Message(FlowConnection connection, Opcode opcode, WorkRequest request, Buffer source) {
        FlowSpec spec = connection.network.spec;
        this.connection = connection;
        this.opcode = opcode;
        this.request = request;
        this.source = source;
        this.noteBytes = opcode == request.opcode() && !opcode.fetches() ? request.noteBytes() : 0;
        this.payloadBytes = source.sizeBytes() + noteBytes;
        this.packets = spec.transport().spec().packets(payloadBytes);
        this.inline = !opcode.isResponse() && spec.adapter().isInline(request);
        this.wireBytes = payloadBytes
                + spec.traits().firstHeaderBytes().applyAsInt(opcode)
                + (packets - 1L) * spec.traits().headerBytes();
        this.content = source.content() == null ? null : new byte[Math.toIntExact(source.sizeBytes())];
        if (content != null) {
            source.read(0, content, 0, content.length);
        }
    }

    /** Whether it has too many packets to book one by one. */
    final boolean isBulk() {
        return packets > MOST_SINGLE_PACKETS;
    }

    final int wireBytes(int packet) {
        if (packets == 1) {
            return (int) Math.max(1, wireBytes);
        }
        int headerBytes = connection.network.spec.traits().headerBytes();
        long firstHeaderBytes = wireBytes - payloadBytes - (packets - 1L) * headerBytes;
        return payloadBytes(packet) + (packet == 0 ? (int) firstHeaderBytes : headerBytes);
    }

    final int payloadBytes(int packet) {
        return (int) (packets == 1 ? payloadBytes : Math.min(mtu(), payloadBytes - packet * mtu()));
    }

    /** Where a packet's data starts in the buffer. The note goes ahead of the data. */
    final long offset(int packet) {
        return packet == 0 ? 0 : Math.max(0, packet * mtu() - noteBytes);
    }

    final int dataBytes(int packet) {
        return (int) ((packet == packets - 1 ? payloadBytes - noteBytes : offset(packet + 1)) - offset(packet));
    }

    private long mtu() {
        return connection.network.spec.mtu();
    }

    final void schedule(Stage due, EventNode node, long timePs) {
        stage = due;
        node.scheduleFinal(timePs, this);
    }

    @Override
    protected final void fire() {
        switch (stage) {
            case DESCRIPTOR_ARRIVES -> connection.descriptorArrived(this);
            case FLOW_STARTS -> connection.bulkSender().start(this);
            case ARRIVES -> connection.network.receiver.arrive(this, packets - 1);
            case ACKNOWLEDGED -> connection.endpoint.complete(connection.adapter, request);
        }
    }

    /** A packet other than its last has reached the far adapter. Of a bulk message only the last one does. */
    @Override
    public final void accept(long packet) {
        connection.network.receiver.arrive(this, (int) packet);
    }
}
