package io.fabricbench.emulator.engine;

import io.fabricbench.emulator.run.RunFailure;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import org.jspecify.annotations.Nullable;

/**
 * Some nodes that one thread runs together: those of one {@link EngineSide}, or the satellites of one hub.
 *
 * <p>A satellite is wired only to its hub, as a host with one adapter is to its leaf switch. The hub runs its
 * satellites as late as it can, just before its own window, and then once more just after it, as far ahead as is safe.
 * That lasts them through the hub's next window too, so they are fetched into the cache only for every second one.
 */
final class Partition implements MinTimeTree.Visitor {
    final ThreadState thread;
    final EngineSide side;
    final Inboxes inboxes;

    private final Engine engine;
    private Node[] nodes = new Node[16];
    private int nodeCount;

    /** By the index of the sending thread. */
    private final @Nullable Outbox[] incoming;

    private long startPs;

    Partition(Engine engine, ThreadState thread, EngineSide side, int threads, int maxNodes) {
        this.engine = engine;
        this.thread = thread;
        this.side = side;
        this.inboxes = new Inboxes(maxNodes, thread.packets, thread.updates);
        this.incoming = new Outbox[threads];
    }

    /** Adds a node, and returns its slot in {@link #inboxes}. */
    int add(Node node) {
        nodes = ObjectArrays.grow(nodes, nodeCount + 1);
        nodes[nodeCount] = node;
        return nodeCount++;
    }

    /** How a thread sends to this partition, or null for its own thread, which writes to the inboxes directly. */
    @Nullable
    Outbox outboxFrom(ThreadState sender) {
        if (sender == thread) {
            return null;
        }
        if (incoming[sender.index] == null) {
            incoming[sender.index] = new Outbox();
        }
        return incoming[sender.index];
    }

    /** Between windows: no later than the next event of any node here. */
    long nextDuePs() {
        long duePs = inboxes.due.earliestPs();
        for (Outbox outbox : incoming) {
            duePs = outbox == null ? duePs : Math.min(duePs, outbox.earliestPs());
        }
        return duePs;
    }

    /** Between windows: takes over what other threads have sent. {@link #deliverIncoming} must follow. */
    void acceptIncoming() {
        for (Outbox outbox : incoming) {
            if (outbox != null) {
                outbox.handOver();
            }
        }
    }

    void deliverIncoming() {
        for (Outbox outbox : incoming) {
            if (outbox != null) {
                outbox.deliverTo(inboxes);
            }
        }
    }

    void runWindow(long windowStartPs, long endPs) {
        deliverIncoming();
        startPs = windowStartPs;
        // The order changes no result, and the nodes that ran last are the ones still in the cache.
        inboxes.due.reverseOrder();
        inboxes.due.visitDue(endPs, this);
    }

    /** For satellites: when their hub must run them. That is when their next event could reach it, or the run stops. */
    long dueAtHubPs() {
        long duePs = inboxes.due.earliestPs();
        if (duePs == Time.NEVER) {
            return Time.NEVER;
        }
        long reachesHubPs = duePs + engine.lookaheadPs();
        return duePs < engine.untilPs() ? Math.min(reachesHubPs, engine.untilPs() - 1) : reachesHubPs;
    }

    private void runSatellitesUntil(long endPs) {
        startPs = inboxes.due.earliestPs();
        inboxes.due.visitDue(endPs, this);
    }

    @Override
    public void expect(int first, long slots) {
        if (engine.outgrowsTheCache() && engine.isWired()) {
            thread.prefetcher.prefetch(nodes, first, slots, inboxes);
        }
    }

    @Override
    public long visit(int slot, long endPs) {
        Node node = nodes[slot];
        Partition satellites = node.satellites;
        if (satellites == null) {
            return run(node, endPs);
        }
        boolean satellitesRun = satellites.dueAtHubPs() < endPs;
        satellites.runSatellitesUntil(endPs - engine.lookaheadPs());
        inboxes.due.setWhileVisited(slot, run(node, endPs));
        if (satellitesRun) {
            satellites.runSatellitesUntil(Math.min(endPs + engine.lookaheadPs(), engine.untilPs()));
        }
        return Math.min(inboxes.due.duePs(slot), satellites.dueAtHubPs());
    }

    /** Runs one node to the end of the window, and returns when it is next due. */
    private long run(Node node, long endPs) {
        try {
            return !engine.isWired() && node instanceof EventNode host
                    ? host.fireBefore(endPs)
                    : runWithArrivals(node, endPs);
        } catch (RunFailure cause) {
            thread.failure =
                    ThreadState.Failure.earlier(thread.failure, new ThreadState.Failure(node.nowPs, node.id(), cause));
            return Time.NEVER;
        }
    }

    private long runWithArrivals(Node node, long endPs) {
        boolean prefetches = engine.outgrowsTheCache() && !(node instanceof EventNode);
        Arrivals arrivals = thread.arrivals;
        thread.prefetcher.sum += prefetches ? inboxes.prefetch(node.slot) : 0;
        arrivals.openWindow(startPs, endPs);
        long nextPacketPs = inboxes.collect(node, endPs, arrivals);
        arrivals.sort();
        thread.events += arrivals.count();
        thread.prefetcher.sum += prefetches ? node.prefetch(arrivals.count()) : 0;
        if (node instanceof EventNode) {
            thread.prefetcher.prefetchBodies(node, arrivals);
        }
        inboxes.handUpdatesTo(node, startPs);
        try {
            return Math.min(nextPacketPs, node.run(arrivals, endPs));
        } finally {
            inboxes.freeCollected();
        }
    }
}
