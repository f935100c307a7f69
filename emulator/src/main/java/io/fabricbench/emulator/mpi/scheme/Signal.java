package io.fabricbench.emulator.mpi.scheme;

import it.unimi.dsi.fastutil.longs.LongList;

/** What the two ends of a message tell each other once it is matched. It travels by value, so it is immutable. */
public sealed interface Signal {
    /** Its size on the wire, beyond MPI's header. */
    default long wireBytes() {
        return 0;
    }

    /** Whether it comes with the payload's own work request, and so uses none of the buffers for control messages. */
    default boolean ridesOnPayload() {
        return false;
    }

    /**
     * A message is ready. Of the sender's layout this carries only a name and a count of blocks: to look further into
     * it, the receiver must have had it in a {@link Layout}.
     */
    record Offer(int source, int sendId, Pattern from, double registrationPs) implements Signal {}

    /** The receiver does not have a layout in its cache. */
    record LayoutWanted(int receiver, Pattern from) implements Signal {}

    /** The answer. */
    record Layout(int source, Pattern from) implements Signal {
        @Override
        public long wireBytes() {
            return from.wireBytes();
        }
    }

    /**
     * The receiver is ready.
     *
     * @param key for a scheme that writes, the receiver's memory, within which the message lies as {@code target} says
     * @param cuts for SGRS, where each of the posted receives ends
     */
    record Accept(int sendId, int receiveId, Scheme scheme, Rails rails, int key, Pattern target, LongList cuts)
            implements Signal {
        static final int CUT_BYTES = 8;

        @Override
        public long wireBytes() {
            return scheme == Scheme.MULTI_WRITE ? target.wireBytes() : (long) cuts.size() * CUT_BYTES;
        }
    }

    /** A segment can be read, at its own position from {@code offset} under a key. */
    record Packed(int receiveId, int key, long offset, long position, long bytes) implements Signal {}

    /** Part of the message has been written or scattered. */
    record Placed(int receiveId, long position, long bytes) implements Signal {
        @Override
        public boolean ridesOnPayload() {
            return true;
        }
    }

    /** The receiver has read every segment. */
    record Taken(int sendId) implements Signal {}
}
