package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.topology.Route;
import org.jspecify.annotations.Nullable;

/** What links and switches know of a packet. Packets are pooled, and belong to one node at a time. */
public abstract class Packet extends Route {
    int wireBytes;

    /** When its last bit has passed the node that holds it, or is about to. */
    long tailPs;

    /** The next packet in its queue. */
    @Nullable
    Packet next;

    boolean marked;
    boolean resent;

    /** Readies a new or pooled packet for a journey. */
    public final void prepare(int bytesOnWire, boolean isResent) {
        wireBytes = Math.max(1, bytesOnWire);
        resent = isResent;
        marked = false;
        tailPs = 0;
    }

    @Override
    protected final long prefetch() {
        return duePs() + tailPs + wireBytes;
    }

    public final int wireBytes() {
        return wireBytes;
    }

    /** Whether a switch marked it as having met congestion. */
    public final boolean marked() {
        return marked;
    }

    /** Flips a bit of its contents, so that its checksum fails. */
    protected abstract void corrupt(long randomBits);

    final int blocks() {
        return BufferSize.blocks(wireBytes);
    }
}
