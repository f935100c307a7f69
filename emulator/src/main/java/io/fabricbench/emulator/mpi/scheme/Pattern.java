package io.fabricbench.emulator.mpi.scheme;

import io.fabricbench.emulator.datatype.TypeMap;
import io.fabricbench.emulator.host.Buffer;
import io.fabricbench.emulator.host.Scatter;

/** One side's layout of a message: a range of a map, of which alltoall has one for each peer. Positions count from 0. */
record Pattern(TypeMap map, long start, long sizeBytes) {
    /** An address and a length. */
    private static final int BLOCK_WIRE_BYTES = 16;

    static Pattern of(TypeMap map) {
        return new Pattern(map, 0, map.sizeBytes());
    }

    static Pattern of(Buffer buffer) {
        Scatter scatter = buffer.scatter();
        TypeMap map = scatter == null ? TypeMap.contiguous(buffer.offset() + buffer.sizeBytes()) : scatter.map();
        return new Pattern(map, buffer.offset(), buffer.sizeBytes());
    }

    long blocks() {
        return map.blockAt(start + sizeBytes - 1) - map.blockAt(start) + 1;
    }

    /** How far a list of some entries reaches from a position. */
    long reach(long position, int entries) {
        return Math.min(sizeBytes, map.startOf(map.blockAt(start + position) + entries) - start);
    }

    /** Where a position lies, from the start of the buffer's allocation. */
    long offsetOf(long position) {
        return map.displacementOf(start + position) - map.low();
    }

    /** What it takes to tell another rank of it. */
    long wireBytes() {
        return blocks() * BLOCK_WIRE_BYTES;
    }
}
