package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.EventNode;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.engine.Timer;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts and ends bulk transfers, and decides when their rates are solved again.
 *
 * <p>It is an engine node of its own, so its events run in the order of time. Like any node it must hear from hosts a
 * lookahead after they act, so its clock runs that much behind theirs: what happens at time t to a host happens at
 * t + lookahead here. No bulk message gets from memory to another host in under three lookaheads, so results still reach hosts in time.
 *
 * <p>A transfer that finds room on all its links needs no solve. Other starts and ends are gathered for a short while
 * and solved together. The new rates are then dated back to the changes, so the wait itself costs little accuracy.
 * A short transfer may be over before that solve. It then moves at the share that it is likely to get, and sets the
 * others back as single packets do.
 */
final class FluidScheduler {
    /** More flows than this that wait for their rates on one cable are a burst, whose shares need a solve. */
    private static final int MOST_UNSOLVED = 2;

    /** Changes in the load of acknowledgements that are smaller than this share of a link cause no solve. */
    private static final double SIDE_TOLERANCE = 0.003;

    private static final double WELL_BELOW = 0.95;

    final ShortAmidLong shortMessages = new ShortAmidLong();

    private final EventNode node;
    private final long lookaheadPs;
    private final RateSolver solver;
    private final Timer solveTimer;
    private final SolvePace pace = new SolvePace();
    private final List<BulkTransfer> active = new ArrayList<>();

    private final List<SharedLink> dirty = new ArrayList<>();
    private long firstStartPs = Time.NEVER;
    private long firstChangePs = Time.NEVER;
    private long lastChangePs;

    /** Whether some change has waited longer than its own transfer would allow. */
    private boolean wasPatient;

    private double movedBytes;
    private double peakQueueBytes;
    private boolean timedOut;
    private double brieflyBlockedBytes;

    FluidScheduler(EventNode node, long lookaheadPs, RateSolver solver) {
        this.node = node;
        this.lookaheadPs = lookaheadPs;
        this.solver = solver;
        this.solveTimer = new Timer(node, this::solve);
    }

    EventNode node() {
        return node;
    }

    long lookaheadPs() {
        return lookaheadPs;
    }

    /** Whether the packets of some transfer would have queued for longer than the transport's timeout. */
    boolean sawTimeout() {
        return timedOut;
    }

    /**
     * Whether nearly all the bytes were {@linkplain BulkTransfer#blockedBriefly blocked briefly}. Such bytes are up to a
     * quarter too slow, so fewer cannot put a run 20% off.
     */
    boolean sawBriefBlocking() {
        return brieflyBlockedBytes > movedBytes * 5 / 6;
    }

    boolean isIdle() {
        return active.isEmpty();
    }

    /** On this node: starts to move some bytes, as of a time on the hosts' clock that may be slightly in the past. */
    void start(BulkTransfer transfer, double bytes, long hostTimePs) {
        transfer.leftBytes = bytes;
        transfer.firstBytes = bytes;
        transfer.sincePs = hostTimePs + lookaheadPs;
        transfer.startPs = transfer.sincePs;
        transfer.slowedBy = transfer.soloPart;
        transfer.rate = 0;
        transfer.queueBytes = 0;
        transfer.blockedBriefly = false;
        transfer.timesOutAfterPs = Double.POSITIVE_INFINITY;
        transfer.activeAt = active.size();
        active.add(transfer);
        shortMessages.countStart();
        pace.started(active.size());
        boolean fits = true;
        for (Flow flow : transfer.flows) {
            flow.rate = 0;
            for (int hop = 0; hop < flow.links.length; hop++) {
                SharedLink link = flow.links[hop];
                fits &= !link.backedUp
                        && link.load + transfer.soloRate * flow.costs[hop]
                                <= link.capacity(link.count + 1) + SIDE_TOLERANCE;
                link.add(flow, hop);
            }
            flow.solvedRate = transfer.soloRate;
        }
        if (fits && transfer.flows.length == 1) {
            takeSolvedRates(transfer, transfer.sincePs);
        } else {
            for (Flow flow : transfer.flows) {
                for (SharedLink link : flow.links) {
                    markDirty(link);
                }
            }
            firstStartPs = Math.min(firstStartPs, node.nowPs());
            shortMessages.check(transfer.flows[0].links, bytes + (double) transfer.queuedBytes, transfer.trafficClass);
            double transferPs = bytes * crowdedPsPerByte(transfer);
            boolean mayPass = pace.isPatient(transferPs, active.size()) && hasLikelyShare(transfer);
            solveSoon(transferPs, mayPass);
            if (mayPass) {
                expectUnsolved(transfer);
            }
        }
    }

    /** The time for a byte if it got an equal share of its most crowded link. */
    private static double crowdedPsPerByte(BulkTransfer transfer) {
        double psPerByte = 1 / transfer.soloRate;
        Flow first = transfer.flows[0];
        for (int hop = 0; hop < first.links.length; hop++) {
            psPerByte = Math.max(psPerByte, first.links[hop].count * first.costs[hop] * first.share);
        }
        return psPerByte;
    }

    /** Whether the rate that a transfer will get can be told from its own links. */
    private static boolean hasLikelyShare(BulkTransfer transfer) {
        for (SharedLink link : transfer.flows[0].links) {
            if (link.unsolved() > MOST_UNSOLVED * link.width) {
                return false;
            }
        }
        return transfer.flows.length == 1 && transfer.trafficClass.isOnly;
    }

    /** Schedules the end that a transfer on one path comes to if it is not solved before. */
    private void expectUnsolved(BulkTransfer transfer) {
        Flow flow = transfer.flows[0];
        double rate = transfer.soloRate;
        flow.tightestHop = 0;
        for (int hop = 0; hop < flow.links.length; hop++) {
            double likely = flow.links[hop].likelyShare() / flow.costs[hop];
            if (likely < rate) {
                rate = likely;
                flow.tightestHop = hop;
            }
        }
        transfer.dueAt(Math.max(node.nowPs(), transfer.sincePs + Time.transferPs((long) transfer.leftBytes, 1 / rate)));
    }

    /** Counts the bytes of a transfer that has ended unsolved, and takes their time from the flows that it met. */
    private void pass(BulkTransfer transfer) {
        Flow flow = transfer.flows[0];
        SharedLink tightest = flow.links[flow.tightestHop];
        tightest.charge(
                transfer.leftBytes * flow.costs[flow.tightestHop],
                node.nowPs() - transfer.sincePs,
                transfer.trafficClass);
        transfer.slowedBy = tightest.part;
        flow.movedBytes += transfer.leftBytes;
        movedBytes += transfer.leftBytes;
        transfer.leftBytes = 0;
    }

    /** A transfer has moved its last byte. */
    void finish(BulkTransfer transfer) {
        long endPs = Math.min(node.nowPs(), (long) Math.ceil(transfer.endPs()));
        if (transfer.rate == 0) {
            pass(transfer);
        }
        movedBytes += transfer.advance(endPs + 1);
        timedOut |= (double) (endPs - transfer.startPs) > transfer.timesOutAfterPs;
        brieflyBlockedBytes += transfer.blockedBriefly ? transfer.firstBytes : 0;
        long more = transfer.sent(endPs - lookaheadPs);
        if (more > 0) {
            transfer.leftBytes = (double) more;
            transfer.sincePs = endPs;
            transfer.startPs = endPs;
            if (transfer.rate == 0) {
                expectUnsolved(transfer);
            } else {
                schedule(transfer);
            }
        } else {
            stop(transfer, (double) (endPs - transfer.startPs));
        }
    }

    /** Between windows: interrupts every transfer, as links are about to change. */
    void interruptAll(long timePs) {
        while (!active.isEmpty()) {
            BulkTransfer transfer = active.get(active.size() - 1);
            movedBytes += transfer.advance(timePs);
            stop(transfer, 0);
            transfer.interrupted(Math.max(0, timePs - lookaheadPs));
        }
    }

    private void stop(BulkTransfer transfer, double tookPs) {
        BulkTransfer last = active.remove(active.size() - 1);
        if (last != transfer) {
            last.activeAt = transfer.activeAt;
            active.set(last.activeAt, last);
        }
        transfer.activeAt = -1;
        transfer.dueAt(Time.NEVER);
        double bytes = 0;
        boolean frees = false;
        for (Flow flow : transfer.flows) {
            for (int hop = 0; hop < flow.links.length; hop++) {
                SharedLink link = flow.links[hop];
                link.remove(flow, hop, node.nowPs());
                link.carried(flow.movedBytes);
                if (link.limiting) {
                    markDirty(link);
                    frees = true;
                }
            }
            bytes += flow.movedBytes;
            flow.movedBytes = 0;
        }
        for (int index = 0; index < transfer.sideLinks.length; index++) {
            transfer.sideLinks[index].busyPs += bytes * transfer.sideCosts[index];
        }
        frees |= changeSideLoad(transfer, -transfer.rate);
        if (active.isEmpty()) {
            forgetChanges();
            solveTimer.clear();
            pace.reset();
        } else if (transfer.rate == 0) {
            pace.cancelChange();
        } else if (frees) {
            solveSoon(tookPs, pace.isPatient(tookPs, active.size()));
        }
    }

    private void markDirty(SharedLink link) {
        if (!link.dirty) {
            link.dirty = true;
            dirty.add(link);
        }
    }

    private void solveSoon(double transferPs, boolean isPatient) {
        wasPatient |= isPatient || pace.isOverBudget();
        firstChangePs = Math.min(firstChangePs, node.nowPs());
        lastChangePs = node.nowPs();
        solveTimer.setBy(node.nowPs() + pace.waitPs(transferPs, active.size(), isPatient));
    }

    private void forgetChanges() {
        dirty.forEach(link -> link.dirty = false);
        dirty.clear();
        firstStartPs = Time.NEVER;
        firstChangePs = Time.NEVER;
        wasPatient = false;
    }

    /**
     * A rate falls as of the first start, and rises as of the last change, so no link is ever booked twice over. After a
     * patient wait that would lose too much time, and both are dated to the middle of the changes.
     */
    private void solve() {
        long middlePs = wasPatient ? (firstChangePs + lastChangePs) / 2 : 0;
        long fallsPs = wasPatient ? middlePs : Math.min(firstStartPs, lastChangePs);
        long risesPs = wasPatient ? middlePs : lastChangePs;
        List<BulkTransfer> solved = solver.solve(dirty, active, pace.isOverBudget(), node.nowPs());
        forgetChanges();
        node.countWork(solved.size());

        for (BulkTransfer transfer : solved) {
            double rate = 0;
            for (Flow flow : transfer.flows) {
                rate += flow.solvedRate;
            }
            takeSolvedRates(transfer, transfer.rate == 0 ? transfer.sincePs : rate < transfer.rate ? fallsPs : risesPs);
            peakQueueBytes = Math.max(peakQueueBytes, transfer.queueBytes);
            transfer.slowedBy = rate < WELL_BELOW * transfer.soloRate ? transfer.solvedPart : transfer.slowedBy;
        }
        pace.solved(solved);
    }

    private void takeSolvedRates(BulkTransfer transfer, long fromPs) {
        boolean changed = false;
        for (Flow flow : transfer.flows) {
            changed |= Math.abs(flow.solvedRate - flow.rate) > 1e-9 * flow.rate;
        }
        if (!changed) {
            return;
        }
        movedBytes += transfer.advance(fromPs);
        double rate = 0;
        for (Flow flow : transfer.flows) {
            for (int hop = 0; hop < flow.links.length; hop++) {
                flow.links[hop].addLoad((flow.solvedRate - flow.rate) * flow.costs[hop], node.nowPs());
            }
            flow.rate = flow.solvedRate;
            rate += flow.rate;
        }
        if (changeSideLoad(transfer, rate - transfer.rate)) {
            double transferPs = (double) (transfer.sincePs - transfer.startPs) + transfer.leftBytes / rate;
            solveSoon(transferPs, pace.isPatient(transferPs, active.size()));
        }
        transfer.rate = rate;
        schedule(transfer);
    }

    private void schedule(BulkTransfer transfer) {
        transfer.dueAt(Math.max(node.nowPs(), (long) Math.min(Math.ceil(transfer.endPs()), 2.0 * Time.HORIZON)));
    }

    /** Returns whether the flows on some link now need other rates. */
    private boolean changeSideLoad(BulkTransfer transfer, double rateChange) {
        boolean matters = false;
        for (int index = 0; index < transfer.sideLinks.length; index++) {
            SharedLink link = transfer.sideLinks[index];
            link.sideLoad += rateChange * transfer.sideCosts[index];
            if (link.count == 0) {
                link.solvedSideLoad = 0;
            } else if (Math.abs(link.sideLoad - link.solvedSideLoad) > SIDE_TOLERANCE
                    && link.load + Math.max(link.sideLoad, link.solvedSideLoad)
                            > link.sharedCapacity - SIDE_TOLERANCE) {
                markDirty(link);
                matters = true;
            }
        }
        return matters;
    }

    /** Between windows: all that transfers have moved up to some time. */
    double movedBytes(long timePs) {
        double bytes = movedBytes;
        for (BulkTransfer transfer : active) {
            bytes += Math.min(transfer.leftBytes, transfer.rate * (double) Math.max(0, timePs - transfer.sincePs));
        }
        return bytes;
    }

    /** Between windows: the deepest queue since the last call. */
    long takePeakQueueBytes() {
        double peak = peakQueueBytes;
        peakQueueBytes = 0;
        for (BulkTransfer transfer : active) {
            peakQueueBytes = Math.max(peakQueueBytes, transfer.queueBytes);
        }
        return (long) peak;
    }
}
