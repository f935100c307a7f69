package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Gives flows their rates after some have started or ended. It takes in only the transfers that the changes can affect,
 * which are those that are tied to them through links that limit. {@link ProgressiveFilling} then shares the links
 * among them, within the parts that {@link ClassSharing} gives their classes and, on a fabric with backpressure, does so again with the weights of {@link PortFairness}.
 */
final class RateSolver {
    /** After this many rounds of taking in more transfers, a solve takes in all that share any link. */
    private static final int CAREFUL_ROUNDS = 2;

    /** Each pass brings the weights nearer to fairness by port. A larger or hurried solve has one, which does most of that. */
    private static final int FAIRNESS_PASSES = 3;

    private static final int MOST_REFINED_FLOWS = 2048;

    /** A transfer of at most this many buffers spends much of its time on filling them. */
    private static final int FEW_BUFFERS = 3;

    /** That matters only if it stalls a link for more than this share of the time, as a large incast does. */
    private static final double MOSTLY_STALLED = 0.75;

    /** A transfer on several paths is congested if it has less than this share of the rate that it would have alone. */
    private static final double CROWDED_OUT = 0.8;

    private final FlowSpec spec;
    private final Set<BlindSpot> blindSpots;
    private final boolean backpressure;
    private final double leastQueueBytes;
    private final SharingProblem problem;
    private final ProgressiveFilling filling;
    private final ClassSharing classSharing;
    private final PortFairness fairness;
    private final List<BulkTransfer> transfers = new ArrayList<>();
    private int solve;
    private int expanded;
    private boolean congested;

    RateSolver(FlowSpec spec, FlowClass[] classes, Set<BlindSpot> blindSpots) {
        this.spec = spec;
        this.blindSpots = blindSpots;
        this.backpressure = spec.hasBackpressure();
        this.leastQueueBytes = spec.controlsCongestion() ? spec.unmarkedQueueBytes() : 0;
        this.problem = new SharingProblem(classes.length);
        this.filling = new ProgressiveFilling(problem, spec);
        this.classSharing = new ClassSharing(problem, filling, classes);
        this.fairness = new PortFairness(problem, filling, spec);
    }

    /** Whether transfers have queued in a switch so far. Under congestion control, a queue counts only if it is marked. */
    boolean sawCongestion() {
        return congested;
    }

    /**
     * Sets {@link Flow#solvedRate} for all the transfers that some changes affect, and returns those transfers.
     *
     * @param changed the links whose flows need new rates
     */
    List<BulkTransfer> solve(List<SharedLink> changed, List<BulkTransfer> active, boolean isHurried, long nowPs) {
        solve++;
        transfers.clear();
        problem.flows.clear();
        problem.links.clear();
        expanded = 0;
        for (int index = 0; index < changed.size() && !hasMostOf(active); index++) {
            takeFlowsOf(changed.get(index));
        }
        for (int round = 0; ; round++) {
            expand(round >= CAREFUL_ROUNDS, active);
            problem.index();
            filling.reset();
            classSharing.reset();
            classSharing.fill();
            int passes =
                    !backpressure ? 0 : problem.flows.size() <= MOST_REFINED_FLOWS && !isHurried ? FAIRNESS_PASSES : 1;
            for (int pass = 0; pass < passes && !limitsOthers() && fairness.weigh(); pass++) {
                classSharing.fill();
            }
            if (!limitsOthers()) {
                // A link that has lost its last limited flow may not have been taken in.
                changed.stream().filter(link -> link.solve != solve).forEach(link -> link.release(nowPs));
                publish(nowPs);
                if (backpressure) {
                    findSlowQueues();
                }
                if (spec.drops() && !blindSpots.contains(BlindSpot.DROPS) && overflows()) {
                    blindSpots.add(BlindSpot.DROPS);
                }
                return transfers;
            }
            for (int link = 0, links = problem.size(); link < links; link++) {
                if (problem.carriesOthers[link] && (filling.limiting[link] || round + 1 == CAREFUL_ROUNDS)) {
                    takeFlowsOf(problem.link(link));
                }
            }
        }
    }

    /** Beyond this it is quicker to take in every transfer than to find out which ones matter. */
    private boolean hasMostOf(List<BulkTransfer> active) {
        return transfers.size() > active.size() / 3;
    }

    private void takeFlowsOf(SharedLink link) {
        enrol(link);
        for (int index = 0; index < link.count; index++) {
            take(link.flow(index).transfer);
        }
    }

    private void take(BulkTransfer transfer) {
        if (transfer.solve != solve) {
            transfer.solve = solve;
            transfers.add(transfer);
            Collections.addAll(problem.flows, transfer.flows);
        }
    }

    private void enrol(SharedLink link) {
        if (link.solve != solve) {
            link.solve = solve;
            link.slot = problem.links.size();
            problem.links.add(link);
        }
    }

    /** Follows the flows that have been taken in to the other flows of the links that limit, or else of all links. */
    private void expand(boolean everyLink, List<BulkTransfer> active) {
        for (; expanded < problem.flows.size(); expanded++) {
            if (hasMostOf(active) && transfers.size() < active.size()) {
                active.forEach(this::take);
            }
            boolean all = transfers.size() == active.size();
            for (SharedLink link : problem.flows.get(expanded).links) {
                if (link.solve != solve && !all && (link.limiting || everyLink)) {
                    takeFlowsOf(link);
                } else {
                    enrol(link);
                }
            }
        }
    }

    /** Whether a link now limits that also carries flows which were left out. They must share in it too. */
    private boolean limitsOthers() {
        for (int link = 0; link < problem.size(); link++) {
            if (problem.carriesOthers[link] && filling.limiting[link]) {
                return true;
            }
        }
        return false;
    }

    /** The kind of link that holds a flow back. For one that is blocked behind others, that is the fabric. */
    private Part limitingPart(int flow) {
        int hop = filling.bottleneck[flow];
        if (hop == SharingProblem.NO_HOP) {
            return problem.mostRate[flow] > filling.rate[flow] * (1 + 1e-6) ? Part.FABRIC : Part.WAITING;
        }
        int link = problem.linkOf[hop];
        return filling.fullLanes[link] != 0 ? Part.FABRIC : problem.link(link).part;
    }

    /** Marks each transfer that has filled a buffer which takes longer than the timeout to drain at its rate. */
    private void findSlowQueues() {
        double timeoutPs = (double) spec.transport().spec().timeoutPs();
        for (int flow = 0; flow < problem.flows.size(); flow++) {
            int hop = filling.firstBacklogged[flow];
            if (hop != filling.bottleneck[flow]) {
                int link = problem.linkOf[hop];
                double drainRate = filling.rate[flow] / problem.share[flow] * problem.flowsOn(link);
                if (problem.cables[link] * problem.bufferBytes[link] > drainRate * timeoutPs) {
                    problem.flows.get(flow).transfer.timesOutAfterPs = timeoutPs;
                }
            }
        }
    }

    /** Whether the windows that senders start with overflow a buffer, before any acknowledgement can slow them. */
    private boolean overflows() {
        double[] burstBytes = new double[problem.size()];
        for (int flow = 0; flow < problem.flows.size(); flow++) {
            int hop = queueingHop(flow);
            if (hop != SharingProblem.NO_HOP && problem.followsCable(hop)) {
                int input = problem.linkOf[hop - 1];
                double windowBytes = problem.flows.get(flow).transfer.windowBytes * problem.share[flow];
                burstBytes[input] += Math.min(windowBytes, problem.backlogBytes[flow])
                        * (1 - filling.rate[flow] / problem.soloRate[flow]);
                if (burstBytes[input] > problem.cables[input] * problem.bufferBytes[input]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A flow's bottleneck. Of a sprayed transfer's paths only one has that, but all that cross the same link queue for it. */
    private int queueingHop(int flow) {
        for (int sibling = problem.firstSibling[flow];
                spec.keepsShares() && sibling < problem.endSibling[flow];
                sibling++) {
            if (filling.bottleneck[sibling] != SharingProblem.NO_HOP) {
                return problem.hopOn(flow, problem.linkOf[filling.bottleneck[sibling]]);
            }
        }
        return filling.bottleneck[flow];
    }

    /** Whether a path is full, and its transfer's other paths do not make up for that. They may hide its queue. */
    private boolean isCrowdedOut(int flow) {
        int hop = filling.bottleneck[flow];
        if (problem.endSibling[flow] - problem.firstSibling[flow] == 1
                || hop == SharingProblem.NO_HOP
                || problem.link(problem.linkOf[hop]).part != Part.FABRIC) {
            return false;
        }
        double rate = 0;
        for (int sibling = problem.firstSibling[flow]; sibling < problem.endSibling[flow]; sibling++) {
            rate += filling.rate[sibling];
        }
        return rate < CROWDED_OUT * problem.flows.get(flow).transfer.soloRate;
    }

    /** Whether a hop is a stage of the receiving adapter, and flows of another class cross it too. */
    private boolean meetsClassAtReceiver(int hop) {
        int part = problem.linkOf[hop];
        boolean isPastCables = false;
        for (int before = problem.firstHop[problem.flowOf[hop]]; before < hop; before++) {
            isPastCables |= problem.cables[problem.linkOf[before]] > 0;
        }
        return isPastCables && problem.cables[part] == 0 && problem.flowsOn(part) < problem.link(part).count;
    }

    private void publish(long nowPs) {
        for (int number = 0; number < problem.size(); number++) {
            SharedLink link = problem.link(number);
            if (number == 0 || link != problem.link(number - 1)) {
                link.solvedSideLoad = link.sideLoad;
                link.release(nowPs);
            }
            link.limiting |= filling.limiting[number];
            link.backedUp |= filling.fullLanes[number] != 0;
            int hop = filling.queuedBy[number];
            if (hop != SharingProblem.NO_HOP && filling.queuedBytes[number] >= link.queuedBytes) {
                Flow culprit = problem.flows.get(problem.flowOf[hop]);
                double bytes = culprit.transfer.firstBytes + (double) culprit.transfer.queuedBytes;
                if (filling.fullLanes[number] != 0
                        && problem.flowsOn(number) > 1
                        && filling.roomLeft(number) > MOSTLY_STALLED
                        && bytes <= FEW_BUFFERS * link.bufferBytes) {
                    for (int index = 0; index < link.count; index++) {
                        link.flow(index).transfer.blockedBriefly = true;
                    }
                }
                link.queuedBy = culprit;
                link.queuedFor = problem.link(problem.linkOf[hop + 1]);
                link.queuedBytes = filling.queuedBytes[number];
            }
        }
        for (int number = 0; number < problem.flows.size(); number++) {
            Flow flow = problem.flows.get(number);
            BulkTransfer transfer = flow.transfer;
            int hop = filling.bottleneck[number];
            double queueBytes = hop == SharingProblem.NO_HOP ? 0 : filling.waitingBytes[problem.linkOf[hop]];
            flow.solvedRate = filling.rate[number];
            if (!transfer.trafficClass.isOnly && hop != SharingProblem.NO_HOP && meetsClassAtReceiver(hop)) {
                blindSpots.add(BlindSpot.CLASSES_AT_A_RECEIVER);
            }
            if (number == problem.firstSibling[number]) {
                transfer.solvedPart = limitingPart(number);
            }
            transfer.queueBytes =
                    Math.max(queueBytes, number == problem.firstSibling[number] ? 0 : transfer.queueBytes);
            congested =
                    congested || queueBytes > leastQueueBytes || (spec.controlsCongestion() && isCrowdedOut(number));
        }
    }
}
