package io.fabricbench.emulator.fabric;

import io.fabricbench.emulator.engine.FlowControlUpdates;
import io.fabricbench.emulator.engine.Node;
import io.fabricbench.emulator.engine.Time;

/**
 * The credit that a lane holds for sending. A pause frame takes away far more than any lane has, and a resume gives it
 * back. An update is stored with its arrival time and counted when the lane next tries to send, so it needs no event.
 */
abstract class CreditState {
    /** The codes of {@link FlowControlUpdates} that are not a number of credits. */
    static final int PAUSE = FlowControlUpdates.CODES - 2;

    static final int RESUME = FlowControlUpdates.CODES - 1;

    private static final int PAUSE_DEBT = 1 << 29;
    private static final int NOT_WAITING = Integer.MAX_VALUE;

    /** Enough for a busy lane's updates in a typical window, and two cache lines with the array's header. */
    private static final int FIRST_CAPACITY = 14;

    private int credits;

    /** The credit that the smallest waiting packet needs, or {@link #NOT_WAITING}. */
    private int needed = NOT_WAITING;

    /** The updates that are not counted yet, in order of time, from {@link #first} up to {@link #end}. */
    private long[] pending = new long[FIRST_CAPACITY];

    private int first;
    private int end;

    CreditState(int credits) {
        this.credits = credits;
    }

    /** An update may let a waiting packet go at this time, and no sooner. */
    abstract void mayOpenAt(long timePs);

    abstract Node node();

    final void onUpdate(long update, long windowStartPs) {
        if (needed == NOT_WAITING && FlowControlUpdates.timePs(update) <= windowStartPs) {
            credits += worth(update);
            return;
        }
        if (end == pending.length) {
            makeRoom(windowStartPs);
        }
        addPending(update);
        if (needed != NOT_WAITING) {
            long openPs = firstTimeWith(needed);
            if (openPs != Time.NEVER) {
                mayOpenAt(Math.max(openPs, FlowControlUpdates.timePs(update)));
            }
        }
    }

    /** Whether an update needs only {@link #addPending}: there is room for it, and no packet waits that it could wake. */
    final boolean takesUpdateAtOnce() {
        return needed == NOT_WAITING && end < pending.length;
    }

    final void addPending(long update) {
        long[] sorted = pending;
        int hole = end++;
        for (; hole > first && sorted[hole - 1] > update; hole--) {
            sorted[hole] = sorted[hole - 1];
        }
        sorted[hole] = update;
    }

    private void makeRoom(long windowStartPs) {
        creditsAt(windowStartPs);
        long[] roomy = end - first < pending.length ? pending : new long[2 * pending.length];
        System.arraycopy(pending, first, roomy, 0, end - first);
        pending = roomy;
        end -= first;
        first = 0;
    }

    /** Counts the updates up to a time, and returns the credit then. Later calls must not ask about earlier times. */
    final int creditsAt(long timePs) {
        long later = FlowControlUpdates.of(timePs + 1, 0);
        int index = first;
        int sum = credits;
        for (; index < end && pending[index] < later; index++) {
            sum += worth(pending[index]);
        }
        if (index == end) {
            index = 0;
            end = 0;
        }
        first = index;
        credits = sum;
        return sum;
    }

    /**
     * The first time, from {@code fromPs} on, at which the updates so far may let a packet go. The caller must check
     * the credit again then. If the packet has to wait, {@link #mayOpenAt} reports any update that could help.
     */
    final long opensAt(long fromPs, int blocks) {
        if (credits >= blocks) {
            return fromPs;
        }
        long openPs = firstTimeWith(blocks);
        if (openPs > fromPs) {
            if (needed == NOT_WAITING) {
                node().startWaitingForCredit();
            }
            needed = Math.min(needed, blocks);
        }
        return Math.max(fromPs, openPs);
    }

    /** Whether the updates that are counted so far give this much credit. */
    final boolean hasCounted(int blocks) {
        return credits >= blocks;
    }

    final void spend(int blocks) {
        credits -= blocks;
        if (needed != NOT_WAITING) {
            needed = NOT_WAITING;
            node().stopWaitingForCredit();
        }
    }

    /** Whether a packet waits for credit, and none is on its way. */
    final boolean isStuck() {
        return needed != NOT_WAITING && firstTimeWith(needed) == Time.NEVER;
    }

    final long prefetch() {
        return pending[0] + pending[FIRST_CAPACITY - 1];
    }

    private long firstTimeWith(int blocks) {
        int sum = credits;
        if (sum >= blocks) {
            return 0;
        }
        for (int index = first; index < end; index++) {
            sum += worth(pending[index]);
            if (sum >= blocks) {
                return FlowControlUpdates.timePs(pending[index]);
            }
        }
        return Time.NEVER;
    }

    private static int worth(long update) {
        int code = FlowControlUpdates.code(update);
        if (code < PAUSE) {
            return code;
        }
        return code == PAUSE ? -PAUSE_DEBT : PAUSE_DEBT;
    }
}
