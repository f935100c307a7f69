package io.fabricbench.emulator.transport.rc;

/** Packet sequence numbers. Each end counts without bound, and the wire carries only the low 24 bits. */
final class Sequences {
    private static final int BITS = 24;

    static final long MASK = (1L << BITS) - 1;

    /** With no more than this outstanding, the low bits tell a duplicate from a new packet. */
    static final long MOST_OUTSTANDING = 1L << (BITS - 2);

    private Sequences() {}

    static long onWire(long sequence) {
        return sequence & MASK;
    }

    /** The full number that has these low bits and is nearest to one that the reader knows. */
    static long nearest(long onWire, long known) {
        return known + ((onWire - known) << (Long.SIZE - BITS) >> (Long.SIZE - BITS));
    }
}
