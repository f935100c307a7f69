package io.fabricbench.emulator.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A node that is driven by arrivals and timers, as a host is. At equal times arrivals come first. */
public final class EventNode extends Node {
    /** Handles what arrives at one of the node's ports. */
    public interface Receiver {
        void receive(Packet packet);

        /** See {@link Node#onUpdate}. */
        default void onUpdate(int lane, long update, long windowStartPs) {}
    }

    /** An event that was scheduled ahead of all others, as most are. It stays out of the heap, which spares cache misses. */
    private @Nullable TimedEvent front;

    private long frontPs = Time.NEVER;
    private long frontOrder;

    /** When the first event in the heap is due. */
    private long heapPs = Time.NEVER;

    private final EventHeap heap = new EventHeap();
    private Receiver[] receivers = {};
    private final List<Resource> resources = new ArrayList<>();

    private long order;

    /** While events run: the time of the next arrival, or else the end of the window. */
    private long horizonPs;

    public EventNode(Engine engine, double position) {
        this(engine, engine.partitionAt(position, EngineSide.EVEN));
    }

    /** A node whose wires will all lead to one hub, which then runs it; see {@link Partition}. */
    public EventNode(Node hub, int maxSatellites) {
        this(hub.engine, hub.engine.satellitesOf(hub, maxSatellites));
    }

    private EventNode(Engine engine, Partition partition) {
        super(engine, partition);
    }

    /** Gives the node its next port. */
    public void addPort(Receiver receiver) {
        receivers = Arrays.copyOf(receivers, receivers.length + 1);
        receivers[receivers.length - 1] = receiver;
    }

    /** Gives the node something that serves one user at a time. */
    public Resource addResource(Part part) {
        Resource resource = new Resource(this, part);
        resources.add(resource);
        return resource;
    }

    public List<Resource> resources() {
        return resources;
    }

    /** Runs an action once, now or later. */
    public void at(long timePs, Runnable action) {
        scheduleFinal(timePs, Call.of(partition.thread, action));
    }

    /** Runs an action with an argument once, now or later, and allocates nothing. */
    public void at(long timePs, LongConsumer action, long argument) {
        scheduleFinal(timePs, Call.of(partition.thread, action, argument));
    }

    /**
     * Makes an event due now or later, in place of any time that it had on this node. {@link Time#NEVER} cancels it.
     * Events that are due together run in the order of scheduling.
     */
    public void schedule(long timePs, TimedEvent event) {
        schedule(timePs, nextOrder(), event);
    }

    /** A quicker {@link #schedule}, for an event that is not scheduled and will be neither moved nor cancelled. */
    public void scheduleFinal(long timePs, TimedEvent event) {
        schedule(timePs, nextOrder() | EventHeap.FINAL, event);
    }

    void schedule(long timePs, long place, TimedEvent event) {
        if (timePs < nowPs) {
            throw new IllegalArgumentException("A timer was set for " + timePs + " ps at " + nowPs + " ps");
        }
        if (event.isScheduled()) {
            take(event == front ? TimedEvent.ASIDE : event.place);
        }
        if (timePs == Time.NEVER) {
            return;
        }
        if (timePs < firstDuePs()) {
            wakeAt(timePs);
        }
        event.place = TimedEvent.ASIDE;
        if (front == null ? timePs >= heapPs : !EventHeap.isBefore(timePs, place, frontPs, frontOrder)) {
            addToHeap(event, timePs, place);
            return;
        }
        if (front != null) {
            addToHeap(front, frontPs, frontOrder);
        }
        front = event;
        frontPs = timePs;
        frontOrder = place;
    }

    private void addToHeap(TimedEvent event, long timePs, long place) {
        heap.add(event, timePs, place);
        heapPs = Math.min(heapPs, timePs);
    }

    /** Removes the event at some place in the heap, or else the one in front. */
    private TimedEvent take(int place) {
        TimedEvent event;
        if (place == TimedEvent.ASIDE) {
            event = Objects.requireNonNull(front);
            front = null;
            frontPs = Time.NEVER;
        } else {
            event = heap.remove(place);
            heapPs = heap.firstDuePs();
        }
        event.place = TimedEvent.NOWHERE;
        return event;
    }

    private long firstDuePs() {
        return Math.min(frontPs, heapPs);
    }

    /**
     * From an event that would schedule itself again as its last act: moves the clock on to that time instead, if nothing
     * else is due by then. Returns whether the clock now shows that time.
     */
    public boolean skipTo(long timePs) {
        if (timePs != nowPs && timePs < horizonPs && timePs < firstDuePs()) {
            nowPs = timePs;
            countEvents(1);
        }
        return timePs == nowPs;
    }

    /** Counts a long computation as some events, so that the run's limits and progress reports take it into account. */
    public void countWork(int events) {
        countEvents(events);
    }

    long nextOrder() {
        order += 2 * EventHeap.FINAL;
        return order;
    }

    @Override
    protected long run(Arrivals arrivals, long endPs) {
        long[] words = arrivals.words();

        for (int position = 0; position < arrivals.count(); position++) {
            int at = arrivals.offset(position);
            long duePs = PacketHeader.duePs(words, at);
            fireBefore(duePs);
            nowPs = duePs;
            Packet packet = packetOf(words, at);
            packet.onArrival(words, at);
            receivers[PacketHeader.port(words, at)].receive(packet);
        }
        return fireBefore(endPs);
    }

    @Override
    protected void onUpdate(int port, int lane, long update, long windowStartPs) {
        receivers[port].onUpdate(lane, update, windowStartPs);
    }

    /** Runs the events before some time, and returns when the next is due. */
    long fireBefore(long endPs) {
        horizonPs = endPs;
        long duePs = firstDuePs();
        for (; duePs < endPs; duePs = firstDuePs()) {
            nowPs = duePs;
            countEvents(1);
            take(front == null ? 0 : TimedEvent.ASIDE).fire();
        }
        return duePs;
    }

    @Override
    public void resetCounts() {
        super.resetCounts();
        resources.forEach(Resource::reset);
    }
}
