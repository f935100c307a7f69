package io.fabricbench.emulator.engine;

/**
 * The body of a packet. It stays where it is while the packet crosses the fabric: what travels from node to node is a
 * {@link PacketHeader}, which names the body by its id.
 */
public abstract class Packet {
    static final int NO_ID = -1;

    /** Its place in the {@link PacketTable}, from when it is first sent. */
    int id = NO_ID;

    /** Takes over what the nodes on its way wrote into its header. */
    protected abstract void onArrival(long[] header, int at);
}
