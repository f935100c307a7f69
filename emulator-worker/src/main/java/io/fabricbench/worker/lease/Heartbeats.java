package io.fabricbench.worker.lease;

import io.fabricbench.protocol.time.Durations;
import io.fabricbench.protocol.v1.Batch;
import io.fabricbench.protocol.v1.HeartbeatResponse;
import io.fabricbench.protocol.v1.HeldLease;
import io.fabricbench.runtime.chore.Chore;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Tells the scheduler which batches this worker holds, and hears which it has lost. */
@Component
public class Heartbeats implements Chore {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
    private static final Duration RETRY = Duration.ofMillis(200);

    private final SchedulerClient scheduler;
    private final Map<Long, HeldBatch> held = new ConcurrentHashMap<>();
    private volatile Duration interval = Duration.ofSeconds(1);
    private volatile boolean answered;
    private volatile boolean left;

    Heartbeats(SchedulerClient scheduler) {
        this.scheduler = scheduler;
    }

    /** Whether the last heartbeat got through. */
    public boolean answered() {
        return answered;
    }

    HeldBatch hold(Batch batch) {
        HeldBatch added = new HeldBatch(batch);
        held.put(batch.getLeaseId(), added);
        return added;
    }

    List<HeldBatch> held() {
        return List.copyOf(held.values());
    }

    @Override
    public Duration pause() {
        return answered ? interval : RETRY;
    }

    /** One at a time, so that the scheduler never hears an older state after a newer one. */
    @Override
    public synchronized void run() {
        if (left) {
            return;
        }
        List<HeldLease> leases = new ArrayList<>();
        held.forEach((id, batch) -> batch.lease().ifPresentOrElse(leases::add, () -> held.remove(id)));
        HeartbeatResponse response;
        try {
            // A replica that hangs must leave time to try another before the leases run out.
            response = scheduler.heartbeat(leases, interval.multipliedBy(2));
        } catch (StatusRuntimeException e) {
            answered = false;
            throw e;
        }
        if (!answered) {
            LOG.info("Worker {} is connected to the scheduler", scheduler.self().getName());
        }
        answered = true;
        interval = Durations.fromMessage(response.getInterval());
        response.getLostLeaseIdsList().stream()
                .map(held::get)
                .filter(Objects::nonNull)
                .forEach(HeldBatch::lose);
    }

    /** Hands back whatever is still held, and ends the heartbeats. */
    synchronized void leave() {
        left = true;
        held.values().forEach(HeldBatch::lose);
        try {
            scheduler.leave();
        } catch (StatusRuntimeException e) {
            LOG.info("Leaving without the scheduler's knowledge, so any leases will expire: {}", e.getMessage());
        }
    }
}
