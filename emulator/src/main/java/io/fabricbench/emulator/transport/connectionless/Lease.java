package io.fabricbench.emulator.transport.connectionless;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The contexts that one message holds on one rail: the peer's for a write, and this host's for a read. Each carries one
 * transfer after another, under rising ids.
 */
final class Lease {
    private final Peer peer;
    private final RdmaMessage message;
    private final RdmaPath path;
    private final ArrayDeque<Loan> idle = new ArrayDeque<>(2);
    private final List<Attempt> attempts = new ArrayList<>(2);
    private List<Loan> loans = List.of();
    private long issued;
    private boolean ended;

    Lease(Peer peer, RdmaMessage message, RdmaPath path) {
        this.peer = peer;
        this.message = message;
        this.path = path;
    }

    int rail() {
        return path.rail.adapter.rail();
    }

    boolean reads() {
        return message.operation.isRdmaRead();
    }

    void borrow() {
        Operation operation = message.operation;
        if (reads()) {
            path.rail.contexts.lend(operation.contexts, operation.request.local(), this::onLent);
        } else {
            peer.sender.tell(new Header.Borrow(peer.leases.issue(this), rail(), operation.contexts), rail());
        }
    }

    void onLent(List<Loan> lent) {
        loans = lent;
        if (ended) {
            giveBack();
        } else if (peer.paths.isUsable(rail())) {
            idle.addAll(lent);
            wake();
        } else {
            message.failOver(this);
        }
    }

    void wake() {
        if (hasWork()) {
            path.offer(this);
        }
    }

    boolean hasWork() {
        return !ended && !idle.isEmpty() && message.hasMissing();
    }

    /** Issues a transfer on an idle context. */
    Attempt issue(int mostPackets) {
        Loan loan = idle.removeFirst();
        Attempt attempt = new Attempt(peer, this, loan, loan.floor() + ++issued, message.take(mostPackets));
        attempts.add(attempt);
        attempt.start(path.rail, message.operation.request);
        return attempt;
    }

    void onPlaced(Attempt attempt) {
        retire(attempt);
        message.placed(attempt.span);
        wake();
    }

    void onTimeout(Attempt attempt, long sincePs) {
        if (peer.hasFailed() || !peer.paths.timedOut(sincePs)) {
            return;
        }
        abandon(attempt);
        if (peer.paths.isUsable(rail())) {
            path.lost(attempt);
            wake();
        } else {
            message.failOver(this);
        }
        path.pump();
    }

    private void abandon(Attempt attempt) {
        retire(attempt);
        message.putBack(attempt.span);
    }

    private void retire(Attempt attempt) {
        attempt.stop();
        attempts.remove(attempt);
        idle.addLast(attempt.loan);
        path.forget(attempt);
    }

    /** Gives up what is under way, and returns the contexts: now, or as soon as they are lent. */
    void end() {
        ended = true;
        List.copyOf(attempts).forEach(this::abandon);
        if (!loans.isEmpty()) {
            giveBack();
        }
    }

    private void giveBack() {
        if (reads()) {
            path.rail.contexts.takeBack(loans);
        } else {
            peer.sender.tell(new Header.Return(rail(), loans), rail());
        }
    }
}
