package io.fabricbench.emulator.flow;

import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;

/**
 * Adds up, for each adapter, the queues of other jobs that its messages have crossed. A flow never waits in them, and
 * packets may find them several times as deep, so a job of short steps can be slowed far more than the flow model says.
 */
final class QueuesOfOtherJobs {
    /** The queues matter if they take this share of the time for which the adapter's own cable is busy. */
    private static final double MATTERS = 0.125;

    private final Object2DoubleOpenHashMap<FlowAdapter> queuesPs = new Object2DoubleOpenHashMap<>();

    /** Counts the queues on a path that some share of a connection's message has taken. */
    void count(FlowConnection connection, SharedLink[] links, double share) {
        for (SharedLink link : links) {
            if (link.queuedBy != null
                    && link.queuedBy.transfer instanceof BulkSender culprit
                    && culprit.trafficClass == connection.trafficClass
                    && culprit.jobKey() != connection.endpoint.jobKey()) {
                queuesPs.addTo(connection.adapter, share * link.queuedBytes * link.linePsPerByte);
            }
        }
    }

    /** Starts again, as the links' counts do. */
    void reset() {
        queuesPs.clear();
    }

    boolean matter() {
        return queuesPs.keySet().stream()
                .anyMatch(adapter -> queuesPs.getDouble(adapter)
                        > MATTERS * Math.max(adapter.uplink.busyPs, adapter.downlink.busyPs));
    }
}
