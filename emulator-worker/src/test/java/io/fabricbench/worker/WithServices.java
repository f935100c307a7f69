package io.fabricbench.worker;

import static io.fabricbench.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.v1.Run;
import io.fabricbench.results.ResultsApplication;
import io.fabricbench.scheduler.SchedulerApplication;
import io.fabricbench.testing.ResultsCalls;
import io.fabricbench.testing.SchedulerCalls;
import io.fabricbench.testing.TestDatabase;
import io.fabricbench.testing.TestService;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** A scheduler and a results service for all the tests. Each test brings its own workers. */
abstract class WithServices {
    static final TestDatabase DATABASE = TestDatabase.create();
    static final TestService RESULTS_SERVICE = new TestService(ResultsApplication::builder, DATABASE.variables());
    static final TestService SCHEDULER_SERVICE = new TestService(
            SchedulerApplication::builder,
            DATABASE.variables(),
            Map.of("FABRICBENCH_RESULTS_ADDRESS", RESULTS_SERVICE.address(), "FABRICBENCH_MAX_RUN_ATTEMPTS", "2"));
    static final ResultsCalls RESULTS = new ResultsCalls(TestService.connect(RESULTS_SERVICE));
    static final SchedulerCalls SCHEDULER = new SchedulerCalls(TestService.connect(SCHEDULER_SERVICE));
    static final Map<String, String> WORKER_VARIABLES = Map.of(
            "FABRICBENCH_SCHEDULER_ADDRESS", SCHEDULER_SERVICE.address(),
            "FABRICBENCH_RESULTS_ADDRESS", RESULTS_SERVICE.address(),
            "FABRICBENCH_WORKER_NAME", "the-worker",
            "FABRICBENCH_WORKER_THREADS", "2",
            "FABRICBENCH_DRAIN_TIME", "300ms");

    /** Submits tasks for {@link Script}, each made unique so that none is reused. */
    static String submitScript(String... steps) {
        List<String> specs =
                Arrays.stream(steps).map(step -> step + " " + UUID.randomUUID()).toList();
        return SCHEDULER
                .submit(SchedulerCalls.header("a"), specs)
                .getExperiment()
                .getId();
    }

    static List<Run> awaitEnd(String id) {
        eventually(() -> assertThat(SCHEDULER.get(id).hasFinishedAt()).isTrue());
        return SCHEDULER.runs(id);
    }

    @AfterEach
    void emptyTheQueue() {
        DATABASE.execute("delete from scheduler.experiments");
    }
}
