package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Node;
import io.fabricbench.emulator.engine.Part;
import io.fabricbench.emulator.engine.Time;
import java.util.Arrays;

/**
 * One way through the fabric, from the link out of an adapter to the link into another.
 *
 * @param lanes the virtual lane on each link
 * @param share how much of a connection's traffic takes it, when nothing is in the way
 * @param detour whether adaptive routing takes it only to avoid the shortest ones
 */
@SuppressWarnings("ArrayRecordComponent")
record Path(SharedLink[] links, byte[] lanes, double share, boolean detour) {

    /** The same way through the switches, between two other adapters on the same leaves. */
    Path between(SharedLink uplink, SharedLink downlink) {
        SharedLink[] changed = links.clone();
        changed[0] = uplink;
        changed[changed.length - 1] = downlink;
        return new Path(changed, lanes, share, detour);
    }

    /** The time for a byte on its slowest cable between switches. */
    double slowestPsPerByte() {
        return Arrays.stream(links, 1, links.length - 1)
                .mapToDouble(link -> link.wirePsPerByte)
                .max()
                .orElse(0);
    }

    /** The time from when a packet starts to leave until the far adapter acts on it, on an idle fabric. */
    long idlePs(int bytes, boolean cutThrough) {
        long headPs = 0;
        long tailPs = 0;
        for (SharedLink link : links) {
            tailPs = Math.max(tailPs, headPs + Time.transferPs(bytes, link.wirePsPerByte)) + link.latencyPs;
            headPs = cutThrough ? headPs + link.latencyPs : tailPs;
        }
        return tailPs;
    }

    /** The cables and queues ahead of a packet that leaves at some time, as a time by which to compare paths. */
    long delayPs(long leavesPs, FlowClass trafficClass) {
        long headPs = leavesPs + links[0].latencyPs;
        for (int hop = 1; hop < links.length - 1; hop++) {
            SharedLink link = links[hop];
            headPs += link.backlogPs(headPs)
                    + link.waitBehindFlows(links[hop - 1], headPs, trafficClass)
                    + link.latencyPs;
        }
        return headPs - leavesPs;
    }

    /** Whether flows of some class have built a queue on the way. */
    boolean hasQueue(FlowClass trafficClass) {
        for (SharedLink link : links) {
            if (link.queuedBytes > 0 && link.isQueuedBy(trafficClass)) {
                return true;
            }
        }
        return false;
    }

    /** As {@link #idlePs} among the other traffic, for a packet that has booked the first link. Returns its arrival. */
    long send(long leavesPs, int bytes, FlowClass trafficClass, boolean cutThrough) {
        long headPs = leavesPs;
        long tailPs = 0;
        for (int hop = 0; hop < links.length; hop++) {
            SharedLink link = links[hop];
            if (hop > 0) {
                headPs = link.bookInSwitch(headPs, bytes, trafficClass)
                        + link.waitBehindFlows(links[hop - 1], headPs, trafficClass);
            }
            tailPs = Math.max(tailPs, headPs + Time.transferPs(bytes, link.wirePsPerByte)) + link.latencyPs;
            headPs = cutThrough ? headPs + link.latencyPs : tailPs;
        }
        return tailPs;
    }

    /** Tells the critical path what a packet's time between two hosts was spent on. */
    void explain(Node from, Node to, int bytes, long leavesPs, long arrivesPs, FlowSpec spec) {
        long switchesPs = (links.length - 1) * spec.fabric().switchLatencyPs();
        long cablesPs = Arrays.stream(links).mapToLong(link -> link.latencyPs).sum()
                - switchesPs
                - spec.adapter().latencyPs();
        long sentPs = arrivesPs - spec.adapter().latencyPs() - cablesPs - switchesPs;
        long alonePs = Math.min(sentPs, leavesPs + Time.transferPs(bytes, links[0].wirePsPerByte));
        from.spent(Part.LINK, leavesPs, alonePs);
        from.spent(links.length > 2 ? Part.FABRIC : Part.LINK, alonePs, sentPs);
        from.spent(Part.SWITCH, sentPs, sentPs + switchesPs);
        long landedPs = from.spent(Part.CABLE, sentPs + switchesPs, sentPs + switchesPs + cablesPs, to.id());
        from.spentElsewhere(Part.ADAPTER, landedPs, arrivesPs, to.id());
    }
}
