package io.fabricbench.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.results.ResultsApplication;
import io.fabricbench.testing.ResultsCalls;
import io.fabricbench.testing.SchedulerCalls;
import io.fabricbench.testing.TestDatabase;
import io.fabricbench.testing.TestService;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** A scheduler and a results service for all the tests, and an empty queue for each. Leases last until a test ends them. */
public abstract class WithServices {
    protected static final TestDatabase DATABASE = TestDatabase.create();
    protected static final TestService RESULTS_SERVICE =
            new TestService(ResultsApplication::builder, DATABASE.variables());
    protected static final TestService SCHEDULER_SERVICE = newScheduler("1h");
    protected static final ResultsCalls RESULTS = new ResultsCalls(TestService.connect(RESULTS_SERVICE));
    protected static final SchedulerCalls SCHEDULER = new SchedulerCalls(TestService.connect(SCHEDULER_SERVICE));

    protected static TestService newScheduler(String leaseTime) {
        return new TestService(
                SchedulerApplication::builder,
                DATABASE.variables(),
                Map.of(
                        "FABRICBENCH_RESULTS_ADDRESS",
                        RESULTS_SERVICE.address(),
                        "FABRICBENCH_LEASE_TIME",
                        leaseTime,
                        "FABRICBENCH_MAX_QUEUED_RUNS",
                        "5000",
                        "FABRICBENCH_MAX_EXPERIMENT_SIZE",
                        "2MiB"));
    }

    protected static FakeWorker newWorker() {
        return new FakeWorker(SCHEDULER, worker -> {});
    }

    /** Makes an experiment's tasks seem quick, so that its batches are large. */
    protected static void makeQuick(String id) {
        DATABASE.execute("update scheduler.experiments set mean_task_seconds = 0.001 where id = '" + id + "'");
    }

    @AfterEach
    void checkTheCountsAndEmptyTheQueue() {
        int miscounted = DATABASE.count("""
                scheduler.experiments e where (queued, running, succeeded, failed, cancelled, reused, finished_at is null) <> (
                    select count(*) filter (where t.state = 'queued'), count(*) filter (where t.state = 'running'),
                        count(*) filter (where t.state = 'succeeded'), count(*) filter (where t.state = 'failed'),
                        count(*) filter (where t.state = 'cancelled'), count(*) filter (where t.reused),
                        bool_or(t.state in ('queued', 'running'))
                    from scheduler.tasks t where t.experiment_id = e.id)
                """);
        int emptyLeases = DATABASE.count(
                "scheduler.leases l where not exists (select from scheduler.tasks where lease_id = l.id)");
        DATABASE.execute(
                "delete from scheduler.experiments; delete from scheduler.workers; delete from scheduler.owners");
        assertThat(miscounted)
                .as("experiments whose counts differ from their tasks")
                .isZero();
        assertThat(emptyLeases).as("leases without a task").isZero();
    }
}
