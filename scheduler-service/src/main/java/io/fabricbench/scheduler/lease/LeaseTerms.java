package io.fabricbench.scheduler.lease;

import io.fabricbench.protocol.environment.Variables;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The times and counts of the lease protocol. */
@Component
class LeaseTerms {
    /** How much work a batch holds, which is also how long a new experiment waits for a busy worker. */
    static final Duration BATCH_TIME = Duration.ofSeconds(1);

    private final Duration leaseTime;
    private final int mostLostWorkers;

    LeaseTerms(Variables variables) {
        leaseTime = variables.duration("FABRICBENCH_LEASE_TIME", Duration.ofSeconds(15));
        mostLostWorkers = variables.count("FABRICBENCH_MAX_RUN_ATTEMPTS", 3);
    }

    Duration leaseTime() {
        return leaseTime;
    }

    /** Several to a lease, and one a second at least, since it is by a heartbeat that a worker hears of a cancel. */
    Duration heartbeat() {
        return Duration.ofMillis(Math.min(1_000, leaseTime.toMillis() / 5 + 1));
    }

    int mostLostWorkers() {
        return mostLostWorkers;
    }
}
