package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Part;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something whose time flows share: one direction of a cable, a trunk of such links, or a stage of an adapter such as
 * its bus. Loads are shares of its time, from 0 to 1.
 */
final class SharedLink extends LinkBookings {
    private static final Flow[] NO_FLOWS = {};
    private static final int[] NO_HOPS = {};

    /** A single packet takes turns with at most this many flows, as more than that mostly share a switch's inputs. */
    private static final int MOST_INPUTS_AHEAD = 8;

    /** Flows are charged for the time that short messages took from them once it adds up to this many packets. */
    private static final int PACKETS_BETWEEN_CHARGES = 4;

    /** Flows that use less of a link than this are held back elsewhere, and lose no more time here for being slower. */
    private static final double LEAST_CHARGED_LOAD = 0.5;

    /** A wait behind this many single packets or fewer is about the same under any arbitration. */
    private static final int FEW_PACKETS = 4;

    /** However many acknowledgements it carries, data gets this much of its time, as the two take turns. */
    private static final double LEAST_CAPACITY = 0.5;

    /** These bound the work of finding when congestion ends. Queues may also wait for each other in a circle. */
    private static final int MOST_STEPS_TO_ROOT = 16;

    private static final int MOST_FLOWS_AT_ROOT = 64;

    /** This many of its flows stand for all when a new one's share is estimated. */
    private static final int NEWEST_FLOWS = 64;

    // The fields that every single packet reads come first, so that they share cache lines.

    /** How many flows cross it. */
    int count;

    /** The flight along the cable, and the latency of the switch or adapter at its far end. */
    final long latencyPs;

    /** The time that a byte takes on the wire of one of its links. */
    double wirePsPerByte;

    /** The time that a byte takes of all its links together, and the same if the far buffer is too small to fill them. */
    double linePsPerByte;

    double psPerByte;
    double busyPs;
    double stallPs;

    double load;

    /** The time for a full packet on the wire. */
    double packetPs;

    /** The load of the acknowledgements and read requests of flows that go the other way, and what rates allow for. */
    double sideLoad;

    double solvedSideLoad;

    /** The share of its time that it can use when several flows cross it. */
    double sharedCapacity = 1;

    /** How much can queue at its far end. It is infinite for a stage of an adapter, which never holds a sender back. */
    final double bufferBytes;

    /** The most bytes of single packets that have waited for it in a switch, for each of its links. */
    double peakBacklogBytes;

    private double stolenPs;
    private long stolenSincePs;
    private long stallSincePs;

    final Part part;

    /** How many links it stands for. */
    int width = 1;

    boolean down;

    /** Whether it limits some flow: it is full, or the buffer at its far end is. */
    boolean limiting;

    /** Whether the buffer at its far end is full, so that it stalls for the rest of its time. */
    boolean backedUp;

    /** The flow that put most into the queue at its far end, how much is queued, and the link that this waits for. */
    @Nullable
    Flow queuedBy;

    double queuedBytes;

    @Nullable
    SharedLink queuedFor;

    boolean dirty;

    /** Its number in the {@link SharingProblem}, if {@link #solve} is the current solve. */
    int slot;

    int solve;

    /** The flows that cross it, and which hop of its path this is for each. The first is often the only one. */
    private @Nullable Flow firstFlow;

    private int firstHop;
    private Flow[] moreFlows = NO_FLOWS;
    private int[] moreHops = NO_HOPS;

    /** The class of the last single packet, if the fabric has several. */
    private @Nullable FlowClass lastClass;

    SharedLink(Part part, long latencyPs, double bufferBytes) {
        this.part = part;
        this.latencyPs = latencyPs;
        this.bufferBytes = bufferBytes;
    }

    /** A stage of an adapter, whose cost for a byte depends on the message. */
    static SharedLink stage(Part part) {
        return new SharedLink(part, 0, Double.POSITIVE_INFINITY);
    }

    boolean isCable() {
        return part == Part.LINK || part == Part.FABRIC;
    }

    /** The share of its time that is there for data, given how many flows cross it. */
    double capacity(int crossing) {
        return Math.max(LEAST_CAPACITY, (crossing > 1 ? sharedCapacity : 1) - sideLoad);
    }

    /** One of the {@link #count} flows that cross it. */
    Flow flow(int index) {
        return index == 0 ? Objects.requireNonNull(firstFlow) : moreFlows[index - 1];
    }

    /** The share of its time that one of them takes. */
    double loadOf(int index) {
        return flow(index).rate * flow(index).costs[hop(index)];
    }

    private int hop(int index) {
        return index == 0 ? firstHop : moreHops[index - 1];
    }

    private void put(int index, Flow flow, int hop) {
        flow.places[hop] = index;
        if (index == 0) {
            firstFlow = flow;
            firstHop = hop;
        } else {
            moreFlows[index - 1] = flow;
            moreHops[index - 1] = hop;
        }
    }

    void add(Flow flow, int hop) {
        if (count > 0 && count > moreFlows.length) {
            moreFlows = Arrays.copyOf(moreFlows, 2 * count);
            moreHops = Arrays.copyOf(moreHops, moreFlows.length);
        }
        put(count++, flow, hop);
    }

    void remove(Flow flow, int hop, long nowPs) {
        if (--count > 0) {
            put(flow.places[hop], flow(count), hop(count));
        }
        addLoad(-flow.rate * flow.costs[hop], nowPs);
        if (count == 0) {
            load = 0;
            release(nowPs);
        }
    }

    void addLoad(double change, long nowPs) {
        countStall(nowPs);
        load += change;
    }

    /** Forgets that it limited any flow. */
    void release(long nowPs) {
        countStall(nowPs);
        stallSincePs = nowPs;
        limiting = false;
        backedUp = false;

        queuedBy = null;
        queuedFor = null;
        queuedBytes = 0;
    }

    private void countStall(long nowPs) {
        if (backedUp && nowPs > stallSincePs) {
            stallPs += Math.max(0, 1 - load) * (double) (nowPs - stallSincePs);
            stallSincePs = nowPs;
        }
    }

    /** Counts bytes that it has carried. */
    void carried(double bytes) {
        busyPs += bytes * linePsPerByte;
        stallPs += bytes * (psPerByte - linePsPerByte);
    }

    /**
     * Books a single packet that is ready for this link at some time, and returns when it starts to leave.
     */
    long book(long readyPs, int bytes, FlowClass trafficClass) {
        double servicePs = bytes * psPerByte;
        if (count > 0) {
            steal(readyPs, servicePs, trafficClass);
            servicePs /= trafficClass.shareOfSinglePackets(
                    this, Math.min(trafficClass.flowsOn(this), MOST_INPUTS_AHEAD) + 1);
        }
        long waitPs = backlogPs(readyPs);
        if (!trafficClass.isOnly) {
            if (trafficClass != lastClass && waitPs > FEW_PACKETS * packetPs) {
                trafficClass.queuedBehindAnother();
            }
            lastClass = trafficClass;
        }
        occupy(readyPs, waitPs + (long) Math.ceil(servicePs));
        carried(bytes);
        return readyPs + waitPs;
    }

    /** As {@link #book}, for a link out of a switch. */
    long bookInSwitch(long readyPs, int bytes, FlowClass trafficClass) {
        long startPs = book(readyPs, bytes, trafficClass);
        if (startPs > readyPs) {
            peakBacklogBytes = Math.max(peakBacklogBytes, (double) (startPs - readyPs) / wirePsPerByte);
        }
        return startPs;
    }

    /** How long flows delay a single packet that comes to this link by another. */
    long waitBehindFlows(SharedLink input, long timePs, FlowClass trafficClass) {
        if (count == 0) {
            return 0;
        }
        Flow culprit = input.queuedBy;
        if (culprit != null && input.queuedFor == this && input.load > 0 && input.isQueuedBy(trafficClass)) {
            // It joins the queue that the flows have built, which is gone once they or their congestion have ended.
            double drainPs = input.queuedBytes * input.psPerByte / input.load;
            double gonePs = Math.min(culprit.transfer.endPs(), congestionEndPs());
            return (long) Math.max(0, Math.min(drainPs, gonePs - (double) timePs));
        }
        boolean sameInput = count == 1 && firstHop > 0 && flow(0).links[firstHop - 1] == input;
        int turns = Math.max(1, Math.min(trafficClass.flowsOn(this), MOST_INPUTS_AHEAD));
        // On a link with time to spare, even random arrivals wait for only 1 / (1 - load) turns (M/D/1).
        return sameInput ? 0 : (long) (load * Math.min(turns, 1 / Math.max(0, 1 - load)) * packetPs / 2);
    }

    /** Whether the queue at its far end is in some class's buffer. */
    boolean isQueuedBy(FlowClass trafficClass) {
        return queuedBy != null && queuedBy.transfer.trafficClass == trafficClass;
    }

    /**
     * When the link at the root of the queues that wait for this one will have carried all that its flows have left. A
     * starved flow's present rate does not hold beyond that.
     */
    private double congestionEndPs() {
        SharedLink root = this;
        for (int step = 0; step < MOST_STEPS_TO_ROOT && root.backedUp && root.queuedFor != null; step++) {
            root = root.queuedFor;
        }
        if (root.count == 0 || root.count > MOST_FLOWS_AT_ROOT) {
            return Double.POSITIVE_INFINITY;
        }
        long fromPs = 0;
        for (int index = 0; index < root.count; index++) {
            fromPs = Math.max(fromPs, root.flow(index).transfer.sincePs);
        }
        double workPs = 0;
        for (int index = 0; index < root.count; index++) {
            Flow flow = root.flow(index);
            if (flow.rate > 0) {
                workPs +=
                        Math.max(0, flow.transfer.endPs() - (double) fromPs) * flow.rate * flow.costs[root.hop(index)];
            }
        }
        return (double) fromPs + workPs;
    }

    /** Counts the time that a single packet takes from the flows. */
    private void steal(long timePs, double servicePs, FlowClass trafficClass) {
        if (stolenPs == 0) {
            stolenSincePs = timePs;
        }
        stolenPs += servicePs;
        if (stolenPs >= PACKETS_BETWEEN_CHARGES * packetPs) {
            charge(stolenPs, timePs - stolenSincePs, trafficClass);
            stolenPs = 0;
        }
    }

    /** Sets the flows back by the time that other traffic of some class has taken within a span, beyond what was spare. */
    void charge(double takenPs, long spanPs, FlowClass trafficClass) {
        double owedPs = takenPs - Math.max(0, 1 - load - sideLoad) * (double) Math.max(0, spanPs);
        for (int index = 0; owedPs > 0 && load > 0 && index < count; index++) {
            Flow flow = flow(index);
            if (!flow.transfer.trafficClass.goesBefore(trafficClass)) {
                flow.transfer.setBack(owedPs / Math.max(load, LEAST_CHARGED_LOAD) * flow.rate);
            }
        }
    }

    /** How many of its newest flows have no rate yet. */
    int unsolved() {
        int unsolved = 0;
        for (int index = Math.max(0, count - NEWEST_FLOWS); index < count; index++) {
            unsolved += flow(index).rate == 0 ? 1 : 0;
        }
        return unsolved;
    }

    /**
     * The share of its time that a flow which has just been added is likely to get. That is its spare time or else as much as
     * its quickest flow keeps, divided among the flows that have no rates yet. A full buffer ahead leaves none spare.
     */
    double likelyShare() {
        double largest = 0;
        int unsolved = Math.max(1, unsolved());
        for (int index = Math.max(0, count - NEWEST_FLOWS); index < count; index++) {
            largest = Math.max(largest, loadOf(index));
        }
        double usable = backedUp && largest > 0 ? load : capacity(count);
        return largest == 0
                ? usable / count
                : Math.max((usable - load) / unsolved, usable * largest / (load + unsolved * largest));
    }
}
