package io.fabricbench.worker.lease;

import io.fabricbench.protocol.v1.Attempt;
import io.fabricbench.protocol.v1.Completion;
import io.fabricbench.runtime.chore.Chore;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;

/** Sends a batch's finished tasks and hands back its others, again and again until the scheduler answers. */
@Component
class Reports implements Chore {
    private static final Logger LOG = LoggerFactory.getLogger(Reports.class);
    private static final Duration RETRY = Duration.ofMillis(250);

    /** A refusal with any other code would only be repeated, and keep its tasks running for ever. */
    private static final Set<Status.Code> PASSING =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.CANCELLED);

    private static final int MOST_REFUSALS = 3;

    private final SchedulerClient scheduler;
    private final Heartbeats heartbeats;

    Reports(SchedulerClient scheduler, Heartbeats heartbeats) {
        this.scheduler = scheduler;
        this.heartbeats = heartbeats;
    }

    /** Reports all but the running task. */
    void settle(HeldBatch held) {
        handBack(held, held.takeWaiting(), false);
        sendFinished(held);
    }

    /** Settles a batch from a thread other than the one that runs it. */
    void settleAside(HeldBatch held) {
        try (MDC.MDCCloseable ignored = held.nameInLogs()) {
            settle(held);
        }
    }

    void sendFinished(HeldBatch held) {
        List<Completion> finished = held.takeFinished();
        deliver(
                held,
                finished.stream().map(Completion::getAttempt).toList(),
                () -> scheduler.complete(held.batch(), finished));
    }

    void handBack(HeldBatch held, List<Attempt> attempts, boolean retryAlone) {
        deliver(held, attempts, () -> scheduler.release(held.batch(), attempts, retryAlone));
    }

    @Override
    public Duration pause() {
        return RETRY;
    }

    /** Keeps one long run from holding up the rest of its batch. */
    @Override
    public void run() {
        heartbeats.held().stream().filter(HeldBatch::isOverdue).forEach(this::settleAside);
    }

    private void deliver(HeldBatch held, List<Attempt> attempts, Runnable call) {
        boolean delivered = attempts.isEmpty();
        try {
            for (int tries = 0, refusals = 0; !delivered && !held.isLost() && refusals < MOST_REFUSALS; tries++) {
                try {
                    call.run();
                    delivered = true;
                } catch (StatusRuntimeException e) {
                    refusals += PASSING.contains(e.getStatus().getCode()) ? 0 : 1;
                    if (tries == 0) {
                        LOG.warn("A report on {} runs will be sent again: {}", attempts.size(), e.getMessage());
                    }
                    LockSupport.parkNanos(RETRY.toNanos());
                }
            }
        } finally {
            if (delivered) {
                held.settled(attempts);
            } else {
                held.lose();
            }
        }
    }
}
