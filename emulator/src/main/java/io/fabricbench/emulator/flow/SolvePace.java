package io.fabricbench.emulator.flow;

import io.fabricbench.emulator.engine.Time;
import java.util.List;

/**
 * Decides how long starts and ends of transfers may wait for new rates. A change waits for a small share of its own
 * transfer's time. Amid many longer transfers that would mean a large solve for each short one, so there a few changes may
 * wait for a share of the typical transfer's time instead.
 */
final class SolvePace {
    /** A change waits for at most this share of a transfer's time. */
    private static final double MOST_WAIT = 0.05;

    /** The share grows with the square root of the active transfers, so a small run, whose solves are cheap, is nearly exact. */
    private static final double WAIT_OF_ONE = 3e-4;

    /** A solve of more transfers than this is large. */
    private static final int LARGE = 64;

    /** Changes are few while there is less than one for this many transfers. */
    private static final int TRANSFERS_FOR_A_CHANGE = 8;

    /** A transfer is short if the typical one takes this many times as long. Its changes wait that many times the usual share. */
    static final int SHORT = 4;

    /** A run churns once it has started this many times as many transfers as were ever active at once. */
    private static final int TURNOVER = 4;

    /** While it churns, its solves may take in this many transfers for each that has started, and some to begin with. */
    private static final int SOLVED_FOR_A_START = 16;

    private static final int FREE_SOLVED = 50_000;

    private long starts;
    private int mostActive;
    private long solvedInAll;

    private int solvedTransfers;
    private double typicalPs;
    private int changes;

    /** Whether a change to a transfer that takes some time in all is one of a few to short transfers, after a large solve. */
    boolean isPatient(double transferPs, int active) {
        return Math.min(solvedTransfers, active) > LARGE
                && changes * TRANSFERS_FOR_A_CHANGE < solvedTransfers
                && SHORT * transferPs < typicalPs;
    }

    /** Counts a transfer that has just become active. */
    void started(int active) {
        starts++;
        mostActive = Math.max(mostActive, active);
    }

    /** Whether transfers keep coming and going, and solving for each has cost too much. Changes then wait as long as they may. */
    boolean isOverBudget() {
        return starts > (long) TURNOVER * mostActive && solvedInAll > FREE_SOLVED + SOLVED_FOR_A_START * starts;
    }

    /** Forgets the last solve, as none of its transfers is left. */
    void reset() {
        solvedTransfers = 0;
    }

    /** Counts a change, and returns how long it may wait. */
    long waitPs(double transferPs, int active, boolean isPatient) {
        double share = isOverBudget() ? MOST_WAIT : WAIT_OF_ONE * Math.sqrt(active);
        double waitPs =
                isPatient ? Math.min(MOST_WAIT, SHORT * share) * typicalPs : Math.min(MOST_WAIT, share) * transferPs;
        changes++;
        return 1 + (long) Math.min(waitPs, (double) Time.HORIZON);
    }

    /** Takes back a start whose transfer has ended unsolved. */
    void cancelChange() {
        changes--;
    }

    /** Notes the transfers that have just got their rates. Their typical time is a geometric mean. */
    void solved(List<BulkTransfer> transfers) {
        long exponents = 0;
        for (BulkTransfer transfer : transfers) {
            exponents += Math.getExponent(
                    Math.max(1, Math.min(transfer.endPs() - (double) transfer.startPs, (double) Time.HORIZON)));
        }
        solvedTransfers = transfers.size();
        solvedInAll += solvedTransfers;
        typicalPs = StrictMath.pow(2, (double) exponents / Math.max(1, solvedTransfers));
        changes = 0;
    }
}
