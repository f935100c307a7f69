package io.fabricbench.emulator.flow;

/**
 * The times for which single packets have booked a link. They are part of the {@link SharedLink}, as an object of their own
 * would be a cache miss for each hop.
 *
 * <p>A packet books its whole path when it is sent, so bookings come slightly out of order. One that comes before the last
 * burst uses the gap ahead of it. Within a burst, a packet waits only for the backlog.
 */
abstract class LinkBookings {
    /** The last burst of single packets: when it begins, when its latest packet arrives, and when it ends. */
    private long burstPs;

    private long lastArrivalPs;
    private long freePs;

    /** The same for the burst before it, which packets that are booked out of order may still join. */
    private long earlierArrivalPs;

    private long earlierFreePs;

    /** When the single packets that have been booked so far have left. */
    final long freePs() {
        return freePs;
    }

    /** How long a single packet that is ready at some time would wait for those that have booked this link. */
    final long backlogPs(long readyPs) {
        return Math.max(
                0,
                readyPs < burstPs
                        ? earlierFreePs - Math.max(earlierArrivalPs, readyPs)
                        : freePs - Math.max(lastArrivalPs, readyPs));
    }

    /** Adds a packet to its burst, which then lasts some time beyond its latest arrival. */
    final void occupy(long readyPs, long backlogPs) {
        if (readyPs < burstPs) {
            earlierArrivalPs = Math.max(earlierArrivalPs, readyPs);
            earlierFreePs = earlierArrivalPs + backlogPs;
            if (earlierFreePs > burstPs) {
                // The gap has closed, and the two bursts are one.
                freePs += earlierFreePs - burstPs;
                burstPs = 0;
            }
            return;
        }
        if (readyPs > freePs) {
            earlierArrivalPs = lastArrivalPs;
            earlierFreePs = freePs;
            burstPs = readyPs;
        }
        lastArrivalPs = Math.max(lastArrivalPs, readyPs);
        freePs = lastArrivalPs + backlogPs;
    }
}
