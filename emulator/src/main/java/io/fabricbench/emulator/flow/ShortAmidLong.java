package io.fabricbench.emulator.flow;

/** Counts the messages whose time is set by the queues of much longer flows, which the flow model knows only roughly. */
final class ShortAmidLong {
    /** About a window or a switch's buffer. A message no larger is in the queue at once, and is never held to a fair share. */
    private static final double SHORT_BYTES = 128 << 10;

    private long started;
    private long inQueues;

    /** Counts a message of a full packet or more. */
    void countStart() {
        started++;
    }

    /**
     * Notes whether such a message is short and meets a much longer flow of its class on a full link, or meets queues of
     * such flows that hold more bytes than it has.
     */
    void check(SharedLink[] links, double bytes, FlowClass trafficClass) {
        double queuedBytes = 0;
        for (SharedLink link : links) {
            if (link.limiting && link.count > 0 && bytes <= SHORT_BYTES && dwarfs(link.flow(0), bytes, trafficClass)) {
                inQueues++;
                return;
            }
            if (link.queuedBy != null && dwarfs(link.queuedBy, bytes, trafficClass)) {
                queuedBytes += link.queuedBytes / link.width;
            }
        }
        inQueues += queuedBytes > bytes ? 1 : 0;
    }

    private static boolean dwarfs(Flow flow, double bytes, FlowClass trafficClass) {
        return flow.transfer.trafficClass == trafficClass && flow.transfer.firstBytes > SolvePace.SHORT * bytes;
    }

    /** Whether there were enough to shift the median time of all. */
    boolean areMany() {
        return inQueues > started / 8;
    }
}
