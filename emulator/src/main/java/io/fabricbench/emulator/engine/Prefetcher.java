package io.fabricbench.emulator.engine;

/**
 * Reads the packets that a batch of hosts is about to receive, so that they are in the cache when the hosts run. This
 * changes no result.
 *
 * <p>Nothing has touched a packet's body since it was sent, so in a large run each is a cache miss. Here each loop's reads
 * are independent of each other, so their misses overlap. Java has no prefetch instruction, so the values are summed to
 * keep the compiler from dropping the reads.
 */
final class Prefetcher {
    private static final int PACKETS_PER_HOST = 8;

    /** Never read. */
    long sum;

    private final int[] packetIds = new int[Long.SIZE * PACKETS_PER_HOST];

    /** Prefetches for the hosts among some nodes, which are given as bits. */
    void prefetch(Node[] nodes, int first, long slots, Inboxes inboxes) {
        int count = 0;
        for (long left = slots; left != 0; left &= left - 1) {
            if (nodes[first + Long.numberOfTrailingZeros(left)] instanceof EventNode host) {
                count = inboxes.listPacketIds(host.slot, packetIds, count, PACKETS_PER_HOST);
            }
        }
        Packet[] table = nodes[first].engine.packets.all();
        long read = 0;
        for (int index = 0; index < count; index++) {
            read += table[packetIds[index]] == null ? 0 : 1;
        }
        for (int index = 0; index < count; index++) {
            read += table[packetIds[index]].id;
        }
        sum += read;
    }

    /** Reads the bodies of a host's packets if it has more than were read ahead, as one with several adapters may. */
    void prefetchBodies(Node host, Arrivals arrivals) {
        long read = 0;
        for (int position = 0; arrivals.count() > PACKETS_PER_HOST && position < arrivals.count(); position++) {
            read += host.packetOf(arrivals.words(), arrivals.offset(position)).id;
        }
        sum += read;
    }
}
