package io.fabricbench.emulator.transport;

import io.fabricbench.emulator.adapter.Adapter;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.network.Completion;
import io.fabricbench.emulator.network.Matcher;
import io.fabricbench.emulator.network.MemoryRegion;
import io.fabricbench.emulator.network.Opcode;
import io.fabricbench.emulator.network.WorkRequest;
import org.jspecify.annotations.Nullable;

/** Carries out arriving requests in a host's memory. The transport must make sure that it sees each frame only once. */
public final class Delivery {
    /** What became of a frame. Any outcome but {@link #DONE} leaves memory unchanged. */
    public enum Outcome {
        DONE,
        RECEIVER_NOT_READY,
        DENIED
    }

    private final Connection connection;
    private Buffer receive = Buffer.EMPTY;
    private Matcher.@Nullable Claim claim;

    /** The memory that the last write went to, which saves looking it up for each packet. */
    private @Nullable MemoryRegion target;

    private int targetRkey;

    public Delivery(Connection connection) {
        this.connection = connection;
    }

    /** Places a frame of a send in its receive buffer. The frames must come in order. */
    public Outcome send(OperationFrame frame) {
        Adapter adapter = connection.adapter;
        if (frame.first) {
            claim = connection.endpoint.claim(adapter, frame.note, frame.lengthBytes);
            Buffer posted = claim == null
                    ? connection.endpoint.takeReceive(connection.peer, adapter.rail(), frame.channel, frame.lengthBytes)
                    : claim.into();
            if (posted == null) {
                connection.node.count(Counter.RECEIVER_NOT_READY, 1);
                return Outcome.RECEIVER_NOT_READY;
            }
            if (posted.sizeBytes() < frame.lengthBytes) {
                return Outcome.DENIED;
            }
            receive = posted.slice(0, frame.lengthBytes);
            adapter.beginMessage(connection.key());
        }
        adapter.store(frame, receive, frame.offset);
        connection.node.count(Counter.PACKETS_DELIVERED, 1);
        if (frame.last) {
            if (claim == null) {
                connection.endpoint.complete(
                        adapter.writeCompletion(), new Completion.Received(connection.peer, receive, frame.note));
            } else {
                claim.landed().run();
                claim = null;
            }
            receive = Buffer.EMPTY;
        }
        return Outcome.DONE;
    }

    /** Places a frame of a write. The frames may come in any order. */
    public Outcome place(OperationFrame frame) {
        if (frame.first || frame.rkey != targetRkey) {
            targetRkey = frame.rkey;
            target = connection.endpoint.stack().region(frame.rkey);
        }
        if (target == null || !target.holds(frame.offset, frame.dataBytes)) {
            return Outcome.DENIED;
        }
        if (frame.first) {
            connection.adapter.beginMessage(connection.key());
        }
        connection.adapter.store(frame, target.buffer(), frame.offset);
        target.countWritten(frame.dataBytes);
        connection.node.count(Counter.PACKETS_DELIVERED, 1);
        return Outcome.DONE;
    }

    /** Notifies software that a write is complete. Call it with the last frame, once all the frames are placed. */
    public void finishWrite(OperationFrame last) {
        MemoryRegion region = connection.endpoint.stack().region(last.rkey);
        Runnable onWritten = region == null ? null : region.onWritten();
        if (onWritten != null) {
            connection.node.at(connection.adapter.storedPs(), onWritten);
        }
        if (last.note != null) {
            connection.endpoint.complete(
                    connection.adapter.writeCompletion(), new Completion.Written(connection.peer, last.note));
        }
        targetRkey = 0;
        target = null;
    }

    /** The memory that a read or an atomic names, or null if no registered region holds it. */
    public @Nullable Buffer open(OperationFrame request) {
        MemoryRegion region = connection.endpoint.stack().region(request.rkey);
        if (region == null || !region.holds(request.offset, request.lengthBytes)) {
            return null;
        }
        connection.adapter.beginMessage(connection.key());
        if (request.opcode == Opcode.READ_REQUEST) {
            connection.adapter.beginAnswer();
        }
        return region.buffer().slice(request.offset, request.lengthBytes);
    }

    /** Carries out an atomic on the word that {@link #open} gave. Returns the old value. */
    public long update(OperationFrame atomic, Buffer word) {
        long old = apply(atomic, word);
        connection.adapter.updateWord(word, 0);
        connection.node.count(Counter.PACKETS_DELIVERED, 1);
        return old;
    }

    /** Applies an atomic to its word, taking no emulated time. Returns the old value. */
    public static long apply(OperationFrame atomic, Buffer word) {
        long old = word.readLong(0);
        if (atomic.opcode == Opcode.FETCH_AND_ADD) {
            word.writeLong(0, old + atomic.operand);
        } else if (old == atomic.compare) {
            word.writeLong(0, atomic.operand);
        }
        return old;
    }

    /** Places a frame of the response to one of this end's own reads or atomics. */
    public static void answer(Connection connection, WorkRequest asked, OperationFrame response, long offset) {
        if (response.opcode == Opcode.ATOMIC_RESPONSE) {
            asked.local().writeLong(0, response.operand);
            response.payloadBytes = Long.BYTES;
        } else {
            connection.node.count(Counter.PACKETS_DELIVERED, 1);
        }
        connection.adapter.store(response, asked.local(), offset);
    }
}
