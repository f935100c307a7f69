package io.fabricbench.emulator.dsm.messages;

import io.fabricbench.emulator.dsm.AddressSpace;
import io.fabricbench.emulator.dsm.lazy.VectorTime;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The locks whose home is one node. It grants each in the order of the requests, with the time of its last release. */
final class LockManager {
    /** Gives a node a lock. */
    interface Grants {
        void grant(int node, int lock, VectorTime time);
    }

    /** For each lock, its holder and then those that wait for it. */
    private final List<IntArrayFIFOQueue> queues;

    private final VectorTime[] released;
    private final Grants grants;

    LockManager(AddressSpace space, Grants grants) {
        this.queues =
                Stream.generate(IntArrayFIFOQueue::new).limit(space.locks()).toList();
        this.released = new VectorTime[space.locks()];
        this.grants = grants;
        Arrays.fill(released, VectorTime.zero(space.nodes()));
    }

    void request(int lock, int node) {
        queues.get(lock).enqueue(node);
        if (queues.get(lock).size() == 1) {
            grants.grant(node, lock, released[lock]);
        }
    }

    void release(int lock, VectorTime time) {
        IntArrayFIFOQueue queue = queues.get(lock);
        released[lock] = time;
        queue.dequeueInt();
        if (!queue.isEmpty()) {
            grants.grant(queue.firstInt(), lock, time);
        }
    }
}
