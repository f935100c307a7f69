package io.fabricbench.emulator.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The flows of one solve and the links that they cross, copied into flat arrays. A large solve goes over them many
 * times, and would otherwise spend its time waiting for memory.
 *
 * <p>Flows and links are numbered from 0, in the order of the two lists. A <i>hop</i> is one flow's use of one link, and
 * each flow's hops have consecutive numbers. With several traffic classes, each link has consecutive numbers too: one
 * for each class's part of it, which has its own buffer and its own room.
 */
final class SharingProblem {
    static final int NO_HOP = -1;

    final List<Flow> flows = new ArrayList<>();
    final List<SharedLink> links = new ArrayList<>();

    /** By flow: its first hop, with one more entry for the end. */
    int[] firstHop = {};

    /** By flow: its share of its transfer, the rate that a window allows it, and the rate that it would have alone. */
    double[] share = {};

    double[] mostRate = {};
    double[] soloRate = {};

    /** By flow: the bytes that it could put into buffers. */
    double[] backlogBytes = {};

    /** By flow: the flows of its transfer, from one number up to another. */
    int[] firstSibling = {};

    int[] endSibling = {};

    /** By hop. */
    int[] flowOf = {};

    int[] linkOf = {};
    byte[] lane = {};
    double[] cost = {};

    /** By link: where its hops start in {@link #hopsByLink}, with one more entry for the end. */
    int[] firstOfLink = {};

    int[] hopsByLink = {};

    /** By link: the share of its time that these flows may have. */
    double[] room = {};

    /** By link: how many cables it stands for, or 0 for a stage of an adapter; and the buffers at their far ends. */
    int[] cables = {};

    double[] bufferBytes = {};

    /** By link: whether it also carries flows that are not in this problem. */
    boolean[] carriesOthers = {};

    private final int classes;

    SharingProblem(int classes) {
        this.classes = classes;
    }

    /** How many numbers its links have. */
    int size() {
        return links.size() * classes;
    }

    SharedLink link(int number) {
        return links.get(number / classes);
    }

    /** The number of the part of a link that a transfer's class has. */
    int numberOf(SharedLink link, BulkTransfer transfer) {
        return link.slot * classes + transfer.trafficClass.number;
    }

    /** Fills the arrays from the lists. Each link's {@link SharedLink#slot} must be its place in {@link #links}. */
    void index() {
        int hops = 0;
        for (Flow flow : flows) {
            hops += flow.links.length;
        }
        makeRoom(hops);
        int hop = 0;
        Arrays.fill(firstOfLink, 0, size() + 2, 0);
        Arrays.fill(room, 0, size(), 0);
        for (int number = 0; number < flows.size(); number++) {
            Flow flow = flows.get(number);
            describe(number, flow);
            firstHop[number] = hop;
            for (int step = 0; step < flow.links.length; step++, hop++) {
                int link = numberOf(flow.links[step], flow.transfer);
                flowOf[hop] = number;
                linkOf[hop] = link;
                lane[hop] = flow.lanes[step];
                cost[hop] = flow.costs[step];
                room[link] += flow.rate * cost[hop];
                firstOfLink[link + 2]++;
            }
        }
        firstHop[flows.size()] = hops;
        for (int slot = 0; slot < links.size(); slot++) {
            describe(slot * classes, links.get(slot));
        }
        // A counting sort, which leaves each link's start where the end of the one before was.
        for (hop = 0; hop < hops; hop++) {
            hopsByLink[firstOfLink[linkOf[hop] + 1]++] = hop;
        }
    }

    /** Gives each part of a link all the room that flows outside the problem leave. */
    private void describe(int first, SharedLink link) {
        double taken = 0;
        for (int number = first; number < first + classes; number++) {
            taken += room[number];
            firstOfLink[number + 2] += firstOfLink[number + 1];
        }
        for (int number = first; number < first + classes; number++) {
            room[number] = taken + (link.capacity(link.count) - link.load);
            cables[number] = link.isCable() ? link.width : 0;
            bufferBytes[number] = link.bufferBytes;
            carriesOthers[number] = firstOfLink[first + classes + 1] - firstOfLink[first + 1] < link.count;
        }
    }

    private void describe(int number, Flow flow) {
        BulkTransfer transfer = flow.transfer;
        share[number] = flow.share;
        mostRate[number] = transfer.mostRate * flow.share;
        soloRate[number] = transfer.soloRate * flow.share;
        backlogBytes[number] =
                transfer.fillsBuffers ? (transfer.leftBytes + (double) transfer.queuedBytes) * flow.share : 0;
        firstSibling[number] = flow == transfer.flows[0] ? number : firstSibling[number - 1];
        endSibling[number] = firstSibling[number] + transfer.flows.length;
    }

    private void makeRoom(int hops) {
        if (firstHop.length <= flows.size()) {
            int size = 2 * flows.size() + 1;
            firstHop = new int[size];
            share = new double[size];
            mostRate = new double[size];
            soloRate = new double[size];
            backlogBytes = new double[size];
            firstSibling = new int[size];
            endSibling = new int[size];
        }
        if (flowOf.length < hops) {
            flowOf = new int[2 * hops];
            linkOf = new int[2 * hops];
            lane = new byte[2 * hops];
            cost = new double[2 * hops];
            hopsByLink = new int[2 * hops];
        }
        if (room.length < size() + 2) {
            int size = 2 * size() + 2;
            firstOfLink = new int[size];
            room = new double[size];
            cables = new int[size];
            bufferBytes = new double[size];
            carriesOthers = new boolean[size];
        }
    }

    /** How many of the flows cross a link. */
    int flowsOn(int link) {
        return firstOfLink[link + 1] - firstOfLink[link];
    }

    /** The hop at which a flow crosses a link, or {@link #NO_HOP}. */
    int hopOn(int flow, int link) {
        for (int hop = firstHop[flow]; hop < firstHop[flow + 1]; hop++) {
            if (linkOf[hop] == link) {
                return hop;
            }
        }
        return NO_HOP;
    }

    /** Whether a hop has one before it that is a cable, so that it leaves a switch or enters an adapter. */
    boolean followsCable(int hop) {
        return hop > firstHop[flowOf[hop]] && cables[linkOf[hop - 1]] > 0;
    }
}
