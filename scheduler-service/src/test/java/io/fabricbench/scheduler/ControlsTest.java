package io.fabricbench.scheduler;

import static io.fabricbench.testing.Eventually.eventually;
import static io.fabricbench.testing.SchedulerCalls.header;
import static io.fabricbench.testing.SchedulerCalls.newSpecs;
import static io.fabricbench.testing.Statuses.assertStatus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbench.protocol.v1.Batch;
import io.fabricbench.protocol.v1.Caller;
import io.fabricbench.protocol.v1.CancelExperimentRequest;
import io.fabricbench.protocol.v1.DeleteExperimentRequest;
import io.fabricbench.protocol.v1.Experiment;
import io.fabricbench.protocol.v1.ExperimentServiceGrpc;
import io.fabricbench.protocol.v1.ExperimentSource;
import io.fabricbench.protocol.v1.RetryExperimentRequest;
import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.RunCounts;
import io.fabricbench.protocol.v1.State;
import io.grpc.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlsTest extends WithServices {
    private final FakeWorker worker = newWorker();

    @Test
    void cancelTakesBackWhatIsRunningAndKeepsWhatIsDone() {
        String id = SCHEDULER.submit("a", newSpecs(3));
        worker.complete(worker.claim());
        Batch running = worker.claim();

        Experiment cancelled = SCHEDULER.cancel(id);

        assertThat(cancelled.getState()).isEqualTo(State.STATE_CANCELLED);
        assertThat(cancelled.getRuns())
                .isEqualTo(RunCounts.newBuilder()
                        .setTotal(3)
                        .setSucceeded(1)
                        .setCancelled(2)
                        .build());
        assertThat(worker.heartbeat(running)).containsExactly(running.getLeaseId());
        assertThat(worker.complete(running)).isZero();
        assertThat(SCHEDULER.cancel(id)).isEqualTo(cancelled);
    }

    @Test
    void retryRerunsOnlyWhatFailedOrWasCancelled() {
        String id = SCHEDULER.submit("a", newSpecs(3));
        worker.complete(worker.claim());
        worker.fail(worker.claim(), "deadlock");
        Batch beforeCancel = worker.claim();
        SCHEDULER.cancel(id);

        assertThat(SCHEDULER.retry(id).getRuns())
                .isEqualTo(RunCounts.newBuilder()
                        .setTotal(3)
                        .setSucceeded(1)
                        .setQueued(2)
                        .build());
        assertThat(worker.complete(beforeCancel)).isZero();
        worker.finish(id);
        assertThat(SCHEDULER.runs(id))
                .extracting(Run::getState, Run::getError)
                .containsOnly(tuple(State.STATE_SUCCEEDED, ""));
    }

    @Test
    void onlyTheOwnerOrAnAdminMayAct() {
        String id = SCHEDULER.submit("a", newSpecs(1));
        Caller other = Caller.newBuilder().setOwner("b").build();
        ExperimentServiceGrpc.ExperimentServiceBlockingStub stub = SCHEDULER.experiments();
        CancelExperimentRequest.Builder cancel =
                CancelExperimentRequest.newBuilder().setId(id);

        assertStatus(
                Status.Code.PERMISSION_DENIED,
                () -> stub.cancelExperiment(cancel.setCaller(other).build()));
        assertStatus(
                Status.Code.PERMISSION_DENIED,
                () -> stub.retryExperiment(RetryExperimentRequest.newBuilder()
                        .setId(id)
                        .setCaller(other)
                        .build()));
        assertStatus(
                Status.Code.PERMISSION_DENIED,
                () -> stub.deleteExperiment(DeleteExperimentRequest.newBuilder()
                        .setId(id)
                        .setCaller(other)
                        .build()));
        assertThat(stub.cancelExperiment(cancel.setCaller(Caller.newBuilder().setOwner("a"))
                                .build())
                        .getExperiment()
                        .getState())
                .isEqualTo(State.STATE_CANCELLED);
    }

    @Test
    void deleteFreesWhatNothingElseUses() {
        List<String> specs = newSpecs(2);
        String file = RESULTS.put(specs.get(0).getBytes(UTF_8)).getId();
        String first = SCHEDULER
                .submit(header("a").setSource(ExperimentSource.newBuilder().addFileIds(file)), specs)
                .getExperiment()
                .getId();
        worker.finish(first);
        List<Run> runs = SCHEDULER.runs(first);
        String second = SCHEDULER.submit("b", specs.subList(0, 1));
        eventually(() -> assertThat(SCHEDULER.counts(second).getReused()).isOne());

        SCHEDULER.delete(first);

        assertStatus(Status.Code.NOT_FOUND, () -> SCHEDULER.get(first));
        eventually(() -> assertStatus(Status.Code.NOT_FOUND, () -> RESULTS.resultsOf(runs.subList(1, 2))));
        assertStatus(Status.Code.NOT_FOUND, () -> RESULTS.get(file));
        assertThat(RESULTS.resultsOf(SCHEDULER.runs(second))).containsExactly(FakeWorker.resultOf(specs.get(0)));
    }

    @Test
    void deleteStopsWhatIsRunning() {
        String id = SCHEDULER.submit("a", newSpecs(1));
        Batch batch = worker.claim();

        SCHEDULER.delete(id);

        assertThat(worker.heartbeat(batch)).containsExactly(batch.getLeaseId());
        assertThat(worker.complete(batch)).isZero();
    }
}
