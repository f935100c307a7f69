package io.fabricbench.scheduler;

import static io.fabricbench.testing.Eventually.eventually;
import static io.fabricbench.testing.SchedulerCalls.header;
import static io.fabricbench.testing.SchedulerCalls.newSpecs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.Task;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReuseTest extends WithServices {
    private final FakeWorker worker = newWorker();

    @Test
    void aRepeatNeedsNoWorker() {
        List<String> specs = newSpecs(1_200);
        String first = SCHEDULER.submit("a", specs);
        worker.finish(first);

        String second = SCHEDULER.submit("b", specs);

        eventually(() -> assertThat(SCHEDULER.counts(second).getReused()).isEqualTo(1_200));
        assertThat(SCHEDULER.counts(first).getReused()).isZero();
        assertThat(RESULTS.resultsOf(SCHEDULER.runs(second)))
                .isEqualTo(specs.stream().limit(1_000).map(FakeWorker::resultOf).toList());
    }

    @Test
    void aClaimFindsWhatWasStoredUnderItsWorkersModel() {
        List<String> specs = newSpecs(2);
        worker.finish(SCHEDULER.submit("a", specs.subList(0, 1)));

        String id = SCHEDULER
                .submit(header("a").setModelVersion("0"), specs)
                .getExperiment()
                .getId();

        assertThat(worker.claim().getTasksList()).extracting(Task::getSpecJson).containsExactly(specs.get(1));
        assertThat(SCHEDULER.runs(id).get(0))
                .extracting(Run::getReused, Run::getModelVersion)
                .containsExactly(true, "1");
    }

    @Test
    void anotherModelComputesAgain() {
        List<String> specs = newSpecs(1);
        worker.finish(SCHEDULER.submit("a", specs));

        String id = SCHEDULER
                .submit(header("a").setModelVersion("2"), specs)
                .getExperiment()
                .getId();
        new FakeWorker(SCHEDULER, newer -> newer.setModelVersion("2")).finish(id);

        assertThat(SCHEDULER.runs(id))
                .extracting(Run::getReused, Run::getModelVersion)
                .containsExactly(tuple(false, "2"));
    }

    @Test
    void aFailureIsNeverReused() {
        List<String> specs = newSpecs(1);
        SCHEDULER.submit("a", specs);
        worker.fail(worker.claim(), "too slow");

        String id = SCHEDULER.submit("a", specs);

        assertThat(worker.claim().getExperimentId()).isEqualTo(id);
    }
}
