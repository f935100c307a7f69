package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.network.Completion;
import io.fabricbench.emulator.network.Matcher;
import io.fabricbench.emulator.network.MemoryRegion;
import io.fabricbench.emulator.network.Opcode;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.transport.TransportTraits;
import java.util.Objects;

/** The receiving side of every {@link FlowConnection}. It carries out messages in order, on the node of the receiving host. */
final class FlowReceiver {
    private final FlowSpec spec;
    private final TransportTraits traits;

    FlowReceiver(FlowSpec spec) {
        this.spec = spec;
        this.traits = spec.traits();
    }

    void arrive(Message message, int packet) {
        FlowConnection connection = message.connection;
        FlowAdapter adapter = connection.peerAdapter;
        if (message.isBulk() && !message.opcode.isResponse()) {
            adapter.beginMessageLate(connection.peerKey, message.spanPs);
        } else if (packet == 0 && !message.opcode.isResponse()) {
            adapter.beginMessage(connection.peerKey);
        }
        if (packet < message.packets - 1) {
            adapter.storePayload(Buffer.EMPTY, 0, 0, message.payloadBytes(packet));
            if ((packet + 1) % traits.ackEvery() == 0) {
                acknowledge(message);
            }
        } else if (connection.held != null || !carryOut(message)) {
            HeldMessages.hold(message);
        }
    }

    /** Returns false if the message is a send, and no receive is posted for it. */
    boolean carryOut(Message message) {
        FlowConnection connection = message.connection;
        switch (message.opcode) {
            case SEND -> {
                if (!receive(message)) {
                    return false;
                }
            }
            case WRITE -> write(message);
            case READ_RESPONSE, ATOMIC_RESPONSE -> takeResponse((Message.Response) message);
            default -> respond(message);
        }
        if (message.opcode != Opcode.READ_REQUEST && message.opcode != Opcode.ATOMIC_RESPONSE) {
            connection.peerAdapter.node.count(Counter.PACKETS_DELIVERED, message.packets);
        }
        connection.unfinished--;
        long arrivesPs = acknowledge(message);
        WorkRequest request = message.request;
        if ((message.opcode == Opcode.SEND || message.opcode == Opcode.WRITE)
                && (request.onDone() != null || request.event() != null)) {
            connection.acknowledgedPs = Math.max(connection.acknowledgedPs, arrivesPs);
            message.schedule(Message.Stage.ACKNOWLEDGED, connection.adapter.node, connection.acknowledgedPs);
        }
        return true;
    }

    /** Sends an acknowledgement if the transport has one for this message, and returns when it arrives. */
    private long acknowledge(Message message) {
        if (!traits.acknowledgesAll() && message.opcode != Opcode.SEND && message.opcode != Opcode.WRITE) {
            return 0;
        }
        FlowConnection connection = message.connection;
        Path back = connection.nextPathBack();
        connection.network.countReceived(
                traits.ackBytes() * (message.isBulk() ? (message.packets - 1L) / traits.ackEvery() + 1 : 1));
        // An acknowledgement that a fault has caught is sent again after a timeout.
        return back == null
                ? connection.peerAdapter.handledPs()
                        + spec.transport().spec().timeoutPs()
                        + spec.transport().roundTripPs()
                : connection.peerAdapter.acknowledge(back, connection.adapter, connection.trafficClass);
    }

    private boolean receive(Message message) {
        FlowConnection connection = message.connection;
        FlowEndpoint endpoint = connection.peer;
        FlowAdapter adapter = connection.peerAdapter;
        long bytes = message.source.sizeBytes();
        Object note = message.request.note();
        Matcher.Claim claim = endpoint.claim(adapter, note, bytes);
        Buffer posted = claim == null
                ? endpoint.takeReceive(connection.endpoint.id(), adapter.rail(), connection.channel, bytes)
                : claim.into();
        if (posted == null) {
            return false;
        }
        if (posted.sizeBytes() < bytes) {
            failForAccess(message);
        }
        Buffer into = posted.slice(0, bytes);
        store(message, into);
        if (claim == null) {
            endpoint.complete(adapter.writeCompletion(), new Completion.Received(connection.endpoint.id(), into, note));
        } else {
            claim.landed().run();
        }
        return true;
    }

    private void write(Message message) {
        FlowConnection connection = message.connection;
        FlowAdapter adapter = connection.peerAdapter;
        WorkRequest request = message.request;
        MemoryRegion region = regionOf(message);
        store(message, region.buffer().slice(request.offset(), request.local().sizeBytes()));
        region.countWritten(request.local().sizeBytes());
        Runnable onWritten = region.onWritten();
        if (onWritten != null) {
            connection.peerAdapter.node.at(adapter.storedPs(), onWritten);
        }
        Object note = request.note();
        if (note != null) {
            connection.peer.complete(adapter.writeCompletion(), new Completion.Written(connection.endpoint.id(), note));
        }
    }

    /** Carries out a read or an atomic, and sends the response. */
    private void respond(Message message) {
        FlowConnection connection = message.connection;
        FlowAdapter adapter = connection.peerAdapter;
        WorkRequest request = message.request;
        Buffer named = regionOf(message)
                .buffer()
                .slice(request.offset(), request.local().sizeBytes());
        FlowConnection back = connection.peer.responsesTo(connection);
        boolean atomic = message.opcode.isAtomic();
        Message.Response response = new Message.Response(
                back, atomic ? Opcode.ATOMIC_RESPONSE : Opcode.READ_RESPONSE, message, atomic ? Buffer.EMPTY : named);
        if (atomic) {
            response.oldValue = named.readLong(0);
            if (message.opcode == Opcode.FETCH_AND_ADD) {
                named.writeLong(0, response.oldValue + request.operand());
            } else if (response.oldValue == request.compare()) {
                named.writeLong(0, request.operand());
            }
            adapter.updateWord(named, 0);
        } else {
            adapter.beginAnswer();
        }
        back.post(response, adapter.handledPs());
    }

    private void takeResponse(Message.Response response) {
        FlowConnection connection = response.connection;
        Buffer into = response.request.local();
        if (response.opcode == Opcode.ATOMIC_RESPONSE) {
            into.writeLong(0, response.oldValue);
            connection.peerAdapter.storePayload(into, 0, 0, Long.BYTES);
        } else {
            store(response, into);
        }
        connection.peer.complete(connection.peerAdapter, response.request);
        response.asker.answered();
    }

    /** Books the last packet's way into memory. A bulk message's last packet queues behind a full one. */
    private void store(Message message, Buffer into) {
        FlowAdapter adapter = message.connection.peerAdapter;
        byte[] content = message.content;
        if (content != null) {
            into.write(0, content, 0, content.length);
        }
        int last = message.packets - 1;
        if (message.isBulk()) {
            adapter.translateBulk(into, adapter.handledPs());
            adapter.storePayload(into, 0, 0, message.payloadBytes(0));
        } else if (message.payloadBytes > 0) {
            adapter.storePayload(into, message.offset(last), message.dataBytes(last), message.payloadBytes(last));
        }
    }

    private MemoryRegion regionOf(Message message) {
        WorkRequest request = message.request;
        MemoryRegion region = message.connection.peer.stack().region(request.rkey());
        if (region == null || !region.holds(request.offset(), request.local().sizeBytes())) {
            failForAccess(message);
        }
        return Objects.requireNonNull(region);
    }

    private void failForAccess(Message message) {
        message.connection.fail("it does not fit the memory that the receiver offered");
    }
}
