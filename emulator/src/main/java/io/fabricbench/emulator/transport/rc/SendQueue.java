package io.fabricbench.emulator.transport.rc;

import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.transport.Connection;
import io.fabricbench.emulator.transport.Transfer;
import org.jspecify.annotations.Nullable;

/** A requester's unfinished work requests, with its place in them for sending and for acknowledgements. */
final class SendQueue {
    /** A request in the queue. A read takes a sequence number for each packet of its response. */
    static final class Entry extends Transfer {
        /** The bytes of all earlier requests. */
        final long startBytes;

        @Nullable
        Entry next;

        /** For a read or an atomic: whether its request has been sent since the requester last went back. */
        boolean asked;

        Entry(WorkRequest request, long firstSequence, int sequences, long startBytes) {
            super(request, firstSequence, sequences);
            this.startBytes = startBytes;
        }
    }

    /** The oldest unacknowledged sequence number, and its entry. */
    long acked;

    @Nullable
    Entry head;

    /** The next sequence number to send, and its entry. */
    long next;

    @Nullable
    Entry cursor;

    /** The first sequence number that has never been sent. */
    long firstUnsent;

    /** Reads and atomics that have been asked for and not answered. */
    int outstandingReads;

    private final Connection connection;
    private @Nullable Entry tail;
    private long endSequence;
    private long endBytes;

    SendQueue(Connection connection, long firstSequence) {
        this.connection = connection;
        acked = firstSequence;
        next = firstSequence;
        firstUnsent = firstSequence;
        endSequence = firstSequence;
    }

    void add(WorkRequest request) {
        Entry entry = new Entry(request, endSequence, connection.spec.packets(request.messageBytes()), endBytes);
        endSequence = entry.endSequence;
        endBytes += request.messageBytes();
        if (tail == null) {
            head = entry;
        } else {
            tail.next = entry;
        }
        tail = entry;
        if (cursor == null) {
            cursor = entry;
        }
    }

    /** Advances the cursor past the packet that was just built. */
    void sent(Entry entry) {
        if (entry.request.opcode().fetches()) {
            entry.asked = true;
            outstandingReads++;
            next = entry.endSequence;
        } else {
            next++;
        }
        firstUnsent = Math.max(firstUnsent, next);
        if (next == entry.endSequence) {
            cursor = entry.next;
        }
    }

    /** Acknowledges the oldest entry up to a sequence number, and completes it if that covers all of it. */
    void acknowledge(Entry oldest, long upTo) {
        acked = upTo;
        if (upTo == oldest.endSequence) {
            outstandingReads -= oldest.asked ? 1 : 0;
            head = oldest.next;
            if (head == null) {
                tail = null;
            }
            connection.complete(oldest.request);
        }
        if (next < acked) {
            next = acked;
            cursor = head;
        }
    }

    void goBack() {
        for (Entry entry = head; entry != null && outstandingReads > 0; entry = entry.next) {
            outstandingReads -= entry.asked ? 1 : 0;
            entry.asked = false;
        }
        next = acked;
        cursor = head;
    }

    long ackedBytes() {
        return bytesBefore(head, acked);
    }

    long inFlightBytes() {
        return bytesBefore(cursor, next) - ackedBytes();
    }

    private long bytesBefore(@Nullable Entry entry, long sequence) {
        return entry == null ? endBytes : entry.startBytes + (sequence - entry.firstSequence) * connection.spec.mtu();
    }
}
