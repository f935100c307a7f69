package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.flow.FlowLimits;
import io.fabricbench.emulator.run.Fidelity;
import io.fabricbench.emulator.run.FlowRows;
import io.fabricbench.emulator.run.Parallel;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.run.Trace;
import io.fabricbench.emulator.topology.Equipment;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Results;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Carries out a plan: shares the threads among its emulations, and holds them to the run's limits. */
public final class PointRunner {
    /** A job that is slowed no more than this keeps the bottleneck that it has alone, however busy others keep the fabric. */
    private static final double UNDISTURBED = 1.05;

    private final RunPlan plan;
    private final CostEstimate estimate;
    private final RunControl control;
    private final int[][] hosts;
    private final AtomicLong events = new AtomicLong();
    private final AtomicLong packets = new AtomicLong();
    private final Parallel parallel = new Parallel();

    private PointRunner(RunPlan plan, CostEstimate estimate, RunControl control) {
        this.plan = plan;
        this.estimate = estimate;
        this.control = control;
        this.hosts = Placement.hosts(plan.jobs, plan.topology, plan.seed);
    }

    /** Runs a plan that is within the limits. If the flow model warns and packets are to take over, it runs it again. */
    public static List<Map<String, Object>> run(RunPlan plan, CostEstimate estimate, RunControl control) {
        Optional<RunPlan> fallback =
                plan.fallback().filter(packets -> CostEstimate.of(packets).isWithin(control.limits()));
        if (fallback.isPresent()) {
            RunControl untraced =
                    new RunControl(control.threads(), control.limits(), control.watcher(), null, control.breakdowns());
            List<Point> points = new PointRunner(plan, estimate, untraced).run();
            if (points.stream().anyMatch(PointRunner::mayBeOff)) {
                return run(fallback.get(), CostEstimate.of(fallback.get()), control);
            }
            if (control.trace() == null) {
                return publish(plan, points, control);
            }
        }
        return publish(plan, new PointRunner(plan, estimate, control).run(), control);
    }

    private static List<Map<String, Object>> publish(RunPlan plan, List<Point> points, RunControl control) {
        FlowRows.Sink sink = control.flows();
        for (int index = 0; sink != null && index < points.size(); index++) {
            String job =
                    plan.hasJobs() ? Objects.requireNonNull(plan.jobs.get(index).name()) : "";
            points.get(index).flows().ifPresent(rows -> sink.accept(job, rows));
        }
        return points.stream().map(Point::toMap).toList();
    }

    private static boolean mayBeOff(Point point) {
        return point.toMap().get(Results.WARNINGS.key()) instanceof List<?> warnings
                && warnings.stream().anyMatch(FlowLimits::isBlindSpot);
    }

    private List<Point> run() {
        control.watcher().progress(0);
        List<Point> points = plan.hasJobs()
                ? runJobs()
                : emulate(plan.points(), point -> plan.jobs, point -> point).stream()
                        .map(outcomes -> outcomes.get(0).point())
                        .toList();
        Map<String, Long> equipment = Equipment.count(plan.topology);
        return points.stream()
                .map(point -> point.put(Results.EQUIPMENT, equipment))
                .toList();
    }

    /** The last emulation has all the jobs, and each of the others has one. */
    private List<Point> runJobs() {
        int jobs = plan.jobs.size();
        List<List<Emulation.Outcome>> outcomes =
                emulate(jobs + 1, index -> index == jobs ? plan.jobs : List.of(plan.jobs.get(index)), index -> 0);
        return plan.jobs.stream()
                .map(job -> {
                    Emulation.Outcome shared = outcomes.get(jobs).get(job.index());
                    Emulation.Outcome alone = outcomes.get(job.index()).get(0);
                    double slowdown = slowdown(shared, alone);
                    if (slowdown <= UNDISTURBED) {
                        shared.point().putFrom(alone.point(), Results.BOTTLENECK);
                    }
                    return shared.point()
                            .put(Results.JOB, Objects.requireNonNull(job.name()))
                            .putIfAbsent(Results.COMPLETION, Time.micros(shared.elapsedPs()))
                            .put(Results.TOGETHER, Time.micros(shared.elapsedPs()))
                            .put(Results.ALONE, Time.micros(alone.elapsedPs()))
                            .put(Results.SLOWDOWN, slowdown);
                })
                .toList();
    }

    /** An offered load lasts about its duration however slow its flows are, so their mean time stands for the job's. */
    private static double slowdown(Emulation.Outcome shared, Emulation.Outcome alone) {
        OptionalDouble sharedUs = shared.point().find(Results.COMPLETION_MEAN);
        if (sharedUs.isPresent()) {
            return sharedUs.getAsDouble()
                    / alone.point().find(Results.COMPLETION_MEAN).orElseThrow();
        }
        return alone.elapsedPs() == 0 ? 1 : (double) shared.elapsedPs() / alone.elapsedPs();
    }

    /** Emulations run side by side, except those of a large cluster at packet level: each of them uses all the threads. */
    private List<List<Emulation.Outcome>> emulate(int count, IntFunction<List<Job>> jobsOf, IntUnaryOperator pointOf) {
        Trace trace = control.trace();
        int threads = trace == null ? Math.max(1, control.threads()) : 1;
        boolean large = plan.nodes() >= 256 && plan.fidelity == Fidelity.PACKET;
        int sideBySide = large
                ? 1
                : (int) Math.max(
                        1, Math.min(Math.min(threads, count), control.limits().memoryBytes() / estimate.memoryBytes()));
        // Sizes usually grow, and a long emulation should not be left to the end.
        return parallel.map(count, sideBySide, Parallel.Order.LAST_TO_FIRST, index -> {
            boolean traced = trace != null && (!plan.hasJobs() || index == count - 1);
            Emulation.Tracing tracing = trace != null && traced
                    ? new Emulation.Tracing(trace, plan.hasJobs() || count == 1 ? "" : "point " + index + ": ")
                    : null;
            int point = pointOf.applyAsInt(index);
            return Emulation.run(
                    plan,
                    jobsOf.apply(index),
                    hosts,
                    point,
                    PathRecording.of(
                            plan,
                            CostEstimate.ofPoint(plan, plan.fidelity, point).events(),
                            control.breakdowns() && (!plan.hasJobs() || index == count - 1)),
                    threads / sideBySide,
                    this::account,
                    tracing);
        });
    }

    private void account(long newEvents, long newPackets) {
        parallel.checkStopped();
        long allEvents = events.addAndGet(newEvents);
        if (allEvents > control.limits().events()) {
            throw new RunFailure(String.format(
                    Locale.ROOT,
                    "The run passed its limit of %,d events; about %.2g were expected, which leaves out resends.",
                    control.limits().events(),
                    estimate.events()));
        }
        try {
            control.watcher().progress(estimate.progress(allEvents, packets.addAndGet(newPackets)));
        } catch (RuntimeException reason) {
            parallel.stop(reason);
            throw reason;
        }
    }
}
