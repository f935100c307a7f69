package io.fabricbench.emulator.mpi;

import io.fabricbench.emulator.host.Buffer;
import org.jspecify.annotations.Nullable;

/** Runs a program on a rank. A round's operations start in order, and the next round begins when all have ended. */
public final class Round {
    private final Rank rank;
    private final Program program;
    private final Runnable finished;
    private final Runnable ended = this::onEnded;
    private final Runnable advance = this::advance;
    private @Nullable Runnable afterwards;
    private int pending;

    private Round(Rank rank, Program program, Runnable finished) {
        this.rank = rank;
        this.program = program;
        this.finished = finished;
    }

    /** Between windows: starts a program at the given time. */
    public static void run(Rank rank, long startPs, Program program, Runnable finished) {
        rank.start(startPs, new Round(rank, program, finished).advance);
    }

    public Round send(int peer, int tag, Buffer from) {
        pending++;
        rank.submit(() -> rank.send(peer, tag, Rank.ANY, from, ended));
        return this;
    }

    public Round receive(int peer, int tag, Buffer into) {
        pending++;
        rank.submit(() -> rank.receive(peer, tag, into, ended));
        return this;
    }

    /** See {@link Rank#broadcast}. */
    public Round broadcast(Buffer data) {
        pending++;
        rank.submit(() -> rank.broadcast(data, ended));
        return this;
    }

    public Round copy(Buffer from, Buffer to) {
        return work(() -> rank.core().copy(from, to));
    }

    public Round compute(long durationPs) {
        return work(() -> rank.compute(rank.core(), durationPs));
    }

    /** Does something on the rank's core, in its turn. */
    public Round work(Runnable action) {
        pending++;
        rank.submit(() -> {
            action.run();
            onEnded();
        });
        return this;
    }

    /** Does something on the rank's core once the rest of the round has ended. A round has one such action at most. */
    public void then(Runnable action) {
        afterwards = action;
    }

    public void thenReduce(Buffer from, Buffer into) {
        then(() -> rank.core().reduce(from, into));
    }

    private void onEnded() {
        if (--pending == 0) {
            rank.submit(advance);
        }
    }

    private void advance() {
        while (pending == 0) {
            Runnable action = afterwards;
            if (action != null) {
                afterwards = null;
                work(action);
            } else if (!program.next(this)) {
                finished.run();
                return;
            }
        }
    }
}
