package io.fabricbench.emulator.engine;

import io.fabricbench.emulator.run.RunFailure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A conservative parallel discrete-event simulator.
 *
 * <p>The lookahead is the delay of the quickest wire: nothing that a node does can reach another node sooner. So all
 * nodes can run through a window of time that long independently, one after another or on several threads.
 *
 * <p>Windows belong to the two {@link EngineSide}s in turn. If no wire joins two nodes of a side, as on a fat tree, that side
 * can run from one lookahead behind the other to one lookahead ahead of it. Each node is then fetched into the cache
 * half as often, for twice the work.
 */
public final class Engine implements AutoCloseable {
    /** A window with fewer events than this is not worth sharing between threads. */
    private static final int MIN_SHARED_EVENTS = 256;

    private static final int MIN_NODES_PER_THREAD = 64;
    private static final int NODES_IN_THE_CACHE = 512;
    private static final int EVENTS_BETWEEN_REPORTS = 100_000;

    /** Is told between windows how much has been done. It may throw to stop the run. */
    public interface Monitor {
        void report(long newEvents, long newPackets);
    }

    final PacketTable packets = new PacketTable();

    private final ThreadState[] threads;

    /** Each side's partitions, by thread. */
    private final Partition[] even;

    private final Partition[] odd;
    private final Set<EngineSide> wiredWithin = EnumSet.noneOf(EngineSide.class);
    private final @Nullable CriticalPath criticalPath;
    private final Monitor monitor;
    private @Nullable WorkerPool workers;
    private final boolean outgrowsTheCache;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node> hubs = new ArrayList<>();
    private long lookaheadPs = Arrivals.MAX_WINDOW_PS;
    private boolean wired;
    private long untilPs;

    /** Whether every node stays within one lookahead of the others, so that all are on one side and none is a satellite. */
    private boolean inStep;

    private long reportedEvents;
    private long reportedPackets;
    private long lastWindowEvents;

    /** An engine for up to {@code maxNodes} nodes, on no more threads than they can keep busy. */
    public Engine(int maxNodes, int maxThreads, @Nullable CriticalPath criticalPath, Monitor monitor) {
        int count = criticalPath != null ? 1 : Math.max(1, Math.min(maxThreads, maxNodes / MIN_NODES_PER_THREAD));
        this.threads = new ThreadState[count];
        this.even = new Partition[count];
        this.odd = new Partition[count];
        for (int index = 0; index < count; index++) {
            threads[index] = new ThreadState(index);
            even[index] = new Partition(this, threads[index], EngineSide.EVEN, count, maxNodes);
            odd[index] = new Partition(this, threads[index], EngineSide.ODD, count, maxNodes);
        }
        this.criticalPath = criticalPath;
        this.inStep = criticalPath != null;
        this.monitor = monitor;
        this.outgrowsTheCache = maxNodes > NODES_IN_THE_CACHE;
    }

    public @Nullable CriticalPath criticalPath() {
        return criticalPath;
    }

    /** For nodes that set each other's timers directly, on one thread: keeps windows as short as their least delay. */
    public void limitWindows(long delayPs) {
        lookaheadPs = Math.min(lookaheadPs, delayPs);
        wiredWithin.add(EngineSide.EVEN);
    }

    /** Before any node is added, on one thread: lets any node set another's timers, from some delay on. */
    public void keepInStep(long delayPs) {
        inStep = true;
        limitWindows(delayPs);
    }

    /** Adds a node, and returns its id. */
    int add(Node node) {
        nodes.add(node);
        return nodes.size() - 1;
    }

    long lookaheadPs() {
        return lookaheadPs;
    }

    /** Where the current call of {@link #runUntil} stops. */
    long untilPs() {
        return untilPs;
    }

    /** Whether any node can receive packets. If not, as at flow level, a node has only its own events. */
    boolean isWired() {
        return wired;
    }

    boolean outgrowsTheCache() {
        return outgrowsTheCache;
    }

    Partition partitionAt(double position, EngineSide side) {
        Partition[] partitions = side == EngineSide.EVEN || inStep ? even : odd;
        return partitions[Math.min(partitions.length - 1, (int) (position * partitions.length))];
    }

    Partition satellitesOf(Node hub, int maxSatellites) {
        if (inStep) {
            return hub.partition;
        }
        if (hub.satellites == null) {
            EngineSide side = hub.partition.side == EngineSide.EVEN ? EngineSide.ODD : EngineSide.EVEN;
            hub.satellites = new Partition(this, hub.partition.thread, side, 0, maxSatellites);
            hubs.add(hub);
        }
        return hub.satellites;
    }

    void addWire(Node from, Node to, long delayPs) {
        wired = true;
        if (from != to) {
            // A satellite's window can be two lookaheads long.
            lookaheadPs = Math.min(lookaheadPs, Math.min(delayPs, Arrivals.MAX_WINDOW_PS / 2));
            if (from.partition.side == to.partition.side) {
                wiredWithin.add(from.partition.side);
            }
        }
    }

    /**
     * Runs every event before the given time. Afterwards the caller may read or change any node.
     *
     * @return whether events may be left
     */
    public boolean runUntil(long timePs) {
        stopAt(timePs);
        while (true) {
            ThreadState.Failure failure = firstFailure();
            if (failure != null && failure.timePs() + 1 < untilPs) {
                // A node that has not come as far may yet fail earlier.
                stopAt(failure.timePs() + 1);
            }
            long evenPs = nextDuePs(even);
            long oddPs = nextDuePs(odd);
            long startPs = Math.min(evenPs, oddPs);
            if (startPs >= untilPs) {
                if (failure != null) {
                    throw failure.cause();
                }
                deliver(even);
                deliver(odd);
                return startPs != Time.NEVER;
            }
            if (startPs > Time.HORIZON) {
                throw new RunFailure("The run passed two hours of emulated time, the most that it may take.");
            }
            Partition[] side = evenPs < oddPs ? even : odd;
            // Another node can first send to this side at its own next event, or when something from here reaches it.
            long firstSendPs = wiredWithin.contains(side[0].side)
                    ? startPs
                    : Math.min(Math.max(evenPs, oddPs), startPs + lookaheadPs);
            runWindow(
                    side,
                    startPs,
                    Math.min(untilPs, Math.min(firstSendPs + lookaheadPs, startPs + Arrivals.MAX_WINDOW_PS)));
        }
    }

    private void stopAt(long timePs) {
        untilPs = timePs;
        for (Node hub : hubs) {
            hub.wakeAt(Objects.requireNonNull(hub.satellites).dueAtHubPs());
        }
    }

    private static void deliver(Partition[] side) {
        for (Partition partition : side) {
            partition.acceptIncoming();
            partition.deliverIncoming();
        }
    }

    /** The time of the last event on any node. */
    public long lastEventPs() {
        return nodes.stream().mapToLong(Node::nowPs).max().orElse(0);
    }

    private static long nextDuePs(Partition[] side) {
        long duePs = Time.NEVER;
        for (Partition partition : side) {
            duePs = Math.min(duePs, partition.nextDuePs());
        }
        return duePs;
    }

    private void runWindow(Partition[] side, long startPs, long endPs) {
        long eventsBefore = events();
        for (Partition partition : side) {
            partition.acceptIncoming();
        }
        if (threads.length == 1 || lastWindowEvents < MIN_SHARED_EVENTS) {
            for (Partition partition : side) {
                partition.runWindow(startPs, endPs);
            }
        } else {
            if (workers == null) {
                workers = new WorkerPool(threads.length);
            }
            workers.runWindow(side, startPs, endPs);
        }

        lastWindowEvents = events() - eventsBefore;
        if (eventsBefore + lastWindowEvents - reportedEvents >= EVENTS_BETWEEN_REPORTS) {
            report();
        }
    }

    private ThreadState.@Nullable Failure firstFailure() {
        ThreadState.Failure first = null;
        for (ThreadState thread : threads) {
            first = ThreadState.Failure.earlier(first, thread.failure);
        }
        return first;
    }

    private long events() {
        long events = 0;
        for (ThreadState thread : threads) {
            events += thread.events;
        }
        return events;
    }

    /** Tells the monitor what has been done since the last report. */
    public void report() {
        long taken = 0;
        for (int index = 0; index < threads.length; index++) {
            taken += threads[index].pool.taken();
            threads[index].pool.shareWith(threads[(index + 1) % threads.length].pool);
        }
        long newEvents = events() - reportedEvents;
        long newPackets = taken - reportedPackets;
        reportedEvents += newEvents;
        reportedPackets = taken;
        monitor.report(newEvents, newPackets);
    }

    @Override
    public void close() {
        if (workers != null) {
            workers.close();
        }
    }
}
