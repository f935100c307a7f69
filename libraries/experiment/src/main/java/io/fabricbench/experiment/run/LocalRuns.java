package io.fabricbench.experiment.run;

import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Parallel;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.Trace;
import io.fabricbench.emulator.run.Watcher;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlannedRun;
import io.fabricbench.experiment.results.ExperimentResults;
import io.fabricbench.experiment.results.FlowsCsv;
import io.fabricbench.experiment.results.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs a whole plan on this machine. The threads serve several runs at once, or share one when runs are few, and a run
 * starts only when its estimated memory fits beside that of the others.
 *
 * @param limits those of one run; its memory is also what all runs together may take
 */
public record LocalRuns(
        Model model,
        int threads,
        Limits limits,
        Duration wallLimit,
        @Nullable TraceFile trace,
        @Nullable FlowsCsv flows) {
    public LocalRuns(Model model, int threads, Limits limits, Duration wallLimit, @Nullable TraceFile trace) {
        this(model, threads, limits, wallLimit, trace, null);
    }

    /** Hears how many runs have ended, and how far the whole is from 0 to 1. It is called from any thread. */
    @FunctionalInterface
    public interface Progress {
        void update(int ended, double fraction);
    }

    public ExperimentResults run(Plan plan, Progress progress) {
        Batch batch = new Batch(plan, progress);
        List<Boolean> succeeded = batch.parallel.map(
                plan.size(), Math.min(threads, plan.size()), Parallel.Order.FIRST_TO_LAST, batch::run);
        return new ExperimentResults(
                plan.name(), succeeded.contains(false) ? RunResult.FAILED : RunResult.SUCCEEDED, batch.results);
    }

    private final class Batch {
        private static final long PARTS = 1_000_000;

        final PackedRuns results;
        final Parallel parallel = new Parallel();
        private final Plan plan;
        private final Progress progress;
        private final Runner runner;
        private final int budgetMib = (int) Math.max(1, Math.min(Integer.MAX_VALUE, limits.memoryBytes() >> 20));
        private final Semaphore memoryMib = new Semaphore(budgetMib, true);

        private final AtomicInteger ended = new AtomicInteger();
        private final AtomicLong partsDone = new AtomicLong();

        Batch(Plan plan, Progress progress) {
            this.plan = plan;
            this.progress = progress;
            this.runner = new Runner(model, plan.inputs());
            this.results = new PackedRuns(plan.size());
        }

        /** Stores a run's result, and tells whether it succeeded. */
        boolean run(int index) {
            PlannedRun run = plan.run(index);
            AtomicLong parts = new AtomicLong();
            Watcher watcher = fraction -> {
                parallel.checkStopped();
                long now = (long) (fraction * PARTS);
                long all = partsDone.addAndGet(now - parts.getAndSet(now));
                progress.update(ended.get(), (double) all / PARTS / plan.size());
            };
            int needMib = estimateMib(run);
            Outcome outcome = attempt(run, needMib, watcher);
            if (outcome.outOfMemory() && needMib < budgetMib && Math.min(threads, plan.size()) > 1) {
                // Another run may have filled the heap, so this one is tried again alone before it counts as failed.
                outcome = attempt(run, budgetMib, watcher);
            }
            // A server does this too, and the two must give the same points.
            outcome = run.files().isEmpty() ? outcome : outcome.withWarningsInFirstPoint();
            results.put(new RunResult(
                    index,
                    run.caseName(),
                    run.parameters(),
                    run.seed(),
                    outcome.error() == null ? RunResult.SUCCEEDED : RunResult.FAILED,
                    outcome.error(),
                    model.version(),
                    RunResult.warnings(run.warnings(), outcome.points()),
                    run.pricing().addedTo(outcome.points())));
            ended.incrementAndGet();
            watcher.progress(1);
            return outcome.error() == null;
        }

        private int estimateMib(PlannedRun run) {
            try {
                return plan.size() == 1
                        ? budgetMib
                        : (int) Math.min(budgetMib, (plan.outline(run).estimatedMemoryBytes() >> 20) + 1);
            } catch (RuntimeException e) {
                // The run will hit the same error, and report it then.
                return budgetMib;
            }
        }

        private Outcome attempt(PlannedRun run, int needMib, Watcher watcher) {
            int atOnce = Math.min(Math.min(threads, plan.size()), budgetMib / needMib);
            int share = threads / atOnce + (run.index() % atOnce < threads % atOnce ? 1 : 0);
            Trace traced = trace == null ? null : trace.forRun(plan.size() == 1 ? "" : "run " + run.index() + ": ");
            memoryMib.acquireUninterruptibly(needMib);
            try {
                return runner.run(
                        run::data,
                        new RunControl(
                                share, limits, watcher, traced, true, flows == null ? null : flows.forRun(run.index())),
                        wallLimit);
            } finally {
                memoryMib.release(needMib);
            }
        }
    }
}
