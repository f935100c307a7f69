package io.fabricbench.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.release.Release;
import io.fabricbench.protocol.time.Durations;
import io.fabricbench.protocol.v1.Attempt;
import io.fabricbench.protocol.v1.Batch;
import io.fabricbench.protocol.v1.ClaimRequest;
import io.fabricbench.protocol.v1.ClaimResponse;
import io.fabricbench.protocol.v1.CompleteRequest;
import io.fabricbench.protocol.v1.Completion;
import io.fabricbench.protocol.v1.HeartbeatRequest;
import io.fabricbench.protocol.v1.HeldLease;
import io.fabricbench.protocol.v1.LeaveRequest;
import io.fabricbench.protocol.v1.ReleaseRequest;
import io.fabricbench.protocol.v1.Task;
import io.fabricbench.protocol.v1.TaskKind;
import io.fabricbench.protocol.v1.Worker;
import io.fabricbench.testing.SchedulerCalls;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** Speaks a worker's side of the protocol, a call at a time. A task's result is its own spec, in an array. */
public final class FakeWorker {
    private final SchedulerCalls scheduler;
    private final Worker self;

    public FakeWorker(SchedulerCalls scheduler, Consumer<Worker.Builder> changes) {
        this.scheduler = scheduler;
        String id = UUID.randomUUID().toString();
        Worker.Builder worker = Worker.newBuilder()
                .setId(id)
                .setName(id)
                .setRelease(Release.CURRENT)
                .setModelVersion("1")
                .setSlots(1)
                .addKinds(TaskKind.TASK_KIND_RUN);
        changes.accept(worker);
        self = worker.build();
    }

    public static String resultOf(String spec) {
        return "[" + spec + "]";
    }

    public static List<Attempt> attempts(Batch batch) {
        return batch.getTasksList().stream().map(Task::getAttempt).toList();
    }

    public ClaimResponse tryClaim() {
        return scheduler.work().claim(ClaimRequest.newBuilder().setWorker(self).build());
    }

    public Batch claim() {
        ClaimResponse response = tryClaim();
        assertThat(response.hasBatch()).as("there is a batch").isTrue();
        return response.getBatch();
    }

    /** Says that each batch's first task is running, and returns the leases that are lost. */
    public List<Long> heartbeat(Batch... batches) {
        HeartbeatRequest.Builder request = HeartbeatRequest.newBuilder().setWorker(self);
        for (Batch batch : batches) {
            request.addLeases(HeldLease.newBuilder()
                    .setLeaseId(batch.getLeaseId())
                    .addAllAttempts(attempts(batch))
                    .setRunningIndex(batch.getTasks(0).getAttempt().getIndex())
                    .setProgress(0.5));
        }
        return scheduler.work().heartbeat(request.build()).getLostLeaseIdsList();
    }

    public int complete(Batch batch) {
        return complete(batch, task -> Completion.newBuilder().setResultJson(resultOf(task.getSpecJson())));
    }

    public int fail(Batch batch, String cause) {
        return complete(batch, task -> Completion.newBuilder().setError(cause));
    }

    /** Returns how many were recorded. Each task took 10 ms. */
    public int complete(Batch batch, Function<Task, Completion.Builder> outcome) {
        CompleteRequest.Builder request = CompleteRequest.newBuilder()
                .setLeaseId(batch.getLeaseId())
                .setExperimentId(batch.getExperimentId())
                .setModelVersion(self.getModelVersion());
        for (Task task : batch.getTasksList()) {
            request.addCompletions(outcome.apply(task)
                    .setAttempt(task.getAttempt())
                    .setElapsed(Durations.toMessage(Duration.ofMillis(10))));
        }
        return scheduler.work().complete(request.build()).getRecorded();
    }

    public void release(Batch batch, boolean retryAlone) {
        scheduler
                .work()
                .release(ReleaseRequest.newBuilder()
                        .setLeaseId(batch.getLeaseId())
                        .setExperimentId(batch.getExperimentId())
                        .addAllAttempts(attempts(batch))
                        .setRetryAlone(retryAlone)
                        .build());
    }

    public void leave() {
        scheduler
                .work()
                .leave(LeaveRequest.newBuilder().setWorkerId(self.getId()).build());
    }

    /** Works until an experiment has nothing queued. */
    public void finish(String experiment) {
        while (scheduler.counts(experiment).getQueued() > 0) {
            ClaimResponse response = tryClaim();
            if (response.hasBatch()) {
                complete(response.getBatch());
            }
        }
    }
}
