package io.fabricbench.emulator.transport.selective;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Packets in the order in which they were sent: a ring of their sequence numbers, times and messages. */
final class Flights {
    private long[] sequences = new long[2];
    private long[] timesPs = new long[2];
    private @Nullable Outgoing[] messages = new Outgoing[2];
    private int first;
    private int count;

    boolean isEmpty() {
        return count == 0;
    }

    void add(long sequence, long timePs, Outgoing message) {
        if (count == sequences.length) {
            grow();
        }
        int index = (first + count++) & (sequences.length - 1);
        sequences[index] = sequence;
        timesPs[index] = timePs;
        messages[index] = message;
    }

    long firstSequence() {
        return sequences[first];
    }

    long firstTimePs() {
        return timesPs[first];
    }

    Outgoing firstMessage() {
        return Objects.requireNonNull(messages[first]);
    }

    void removeFirst() {
        messages[first] = null;
        first = (first + 1) & (sequences.length - 1);
        count--;
    }

    /** Doubles a full ring. The entries that had wrapped round move up behind the others. */
    private void grow() {
        sequences = Arrays.copyOf(sequences, 2 * count);
        timesPs = Arrays.copyOf(timesPs, 2 * count);
        messages = Arrays.copyOf(messages, 2 * count);
        System.arraycopy(sequences, 0, sequences, count, first);
        System.arraycopy(timesPs, 0, timesPs, count, first);
        System.arraycopy(messages, 0, messages, count, first);
    }
}
