package io.fabricbench.scheduler;

import static io.fabricbench.testing.SchedulerCalls.header;
import static io.fabricbench.testing.SchedulerCalls.newSpecs;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.v1.Batch;
import io.fabricbench.protocol.v1.TaskKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharingTest extends WithServices {
    private final FakeWorker worker = newWorker();

    @Test
    void sharesBetweenOwnersAndThenBetweenTheirExperiments() {
        String first = SCHEDULER.submit("a", newSpecs(100));
        String second = SCHEDULER.submit("a", newSpecs(100));
        String other = SCHEDULER.submit("b", newSpecs(100));

        assertThat(Stream.generate(worker::claim).limit(8).map(Batch::getExperimentId))
                .containsExactly(first, other, second, other, first, other, second, other);
    }

    @Test
    void takesTurnsOnOneSlotHoweverManyExperimentsAnOwnerHas() {
        for (int count = 0; count < 4; count++) {
            SCHEDULER.submit("a", newSpecs(1));
        }
        SCHEDULER.submit("b", newSpecs(1_000));

        List<String> owners = new ArrayList<>();
        for (int turn = 0; turn < 6; turn++) {
            Batch batch = worker.claim();
            worker.complete(batch);
            owners.add(SCHEDULER.get(batch.getExperimentId()).getOwner());
        }
        assertThat(owners).containsExactly("a", "b", "a", "b", "a", "b");
    }

    @Test
    void givesNothingMoreToLongRunsWhileOthersHoldLess() {
        SCHEDULER.submit("a", newSpecs(100));
        worker.claim();
        String quick = SCHEDULER.submit("b", newSpecs(1_000));

        for (int turn = 0; turn < 3; turn++) {
            Batch batch = worker.claim();
            assertThat(batch.getExperimentId()).isEqualTo(quick);
            worker.complete(batch);
        }
    }

    @Test
    void sizesABatchToASecondOnceItKnowsThePace() {
        SCHEDULER.submit("a", newSpecs(1_000));
        Batch first = worker.claim();
        worker.complete(first);

        assertThat(first.getTasksCount()).isOne();
        assertThat(worker.claim().getTasksCount()).as("tasks of 10 ms").isEqualTo(100);
    }

    @Test
    void leavesAnOlderWorkerOnlyWhatItUnderstands() {
        String newer = SCHEDULER
                .submit(header("a").setRelease("0.10.0"), newSpecs(1))
                .getExperiment()
                .getId();
        SCHEDULER.submit(header("a").setKind(TaskKind.TASK_KIND_DIAGNOSIS), newSpecs(1));

        assertThat(new FakeWorker(SCHEDULER, old -> old.setRelease("0.9.0"))
                        .tryClaim()
                        .hasBatch())
                .isFalse();
        FakeWorker later =
                new FakeWorker(SCHEDULER, next -> next.setRelease("1.0.0").addKinds(TaskKind.TASK_KIND_DIAGNOSIS));
        assertThat(later.claim().getExperimentId()).isEqualTo(newer);
        assertThat(later.claim().getKind()).isEqualTo(TaskKind.TASK_KIND_DIAGNOSIS);
    }
}
