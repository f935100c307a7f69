package io.fabricbench.emulator.cluster;

import io.fabricbench.emulator.engine.CriticalPath;
import io.fabricbench.emulator.engine.Engine;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.flow.FlowLimits;
import io.fabricbench.emulator.host.Payloads;
import io.fabricbench.emulator.network.NetworkStack;
import io.fabricbench.emulator.run.Fidelity;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.run.Trace;
import io.fabricbench.emulator.usage.MapReport;
import io.fabricbench.emulator.usage.NodeMap;
import io.fabricbench.emulator.usage.Recorder;
import io.fabricbench.emulator.usage.Sampler;
import io.fabricbench.emulator.usage.TimeSeries;
import io.fabricbench.emulator.usage.Usage;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Trial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One emulation on a fresh cluster: the warm-up, the timed part with its faults, and a point for each job. */
final class Emulation {
    /** A job's results, and how long its timed part took. */
    record Outcome(Point point, long elapsedPs) {}

    /** Where a point's trace goes, and what its groups' names start with. */
    record Tracing(Trace trace, String prefix) {}

    /** A job on the cluster, with the hosts that it uses. */
    private record Running(Job job, Trial trial, List<Integer> hosts) {}

    /** A fault, or the rerouting after one. Those due together run in their order. */
    private record TimedAction(long timePs, int order, Runnable action) {}

    private final RunPlan plan;
    private final Cluster cluster;
    private final Recorder recorder;
    private final @Nullable Tracing tracing;
    private final List<Running> running = new ArrayList<>();

    /** For each running job in turn, if the run watches anything. */
    private final List<TimeSeries> watched = new ArrayList<>();

    private long startPs = Time.NEVER;

    private Emulation(RunPlan plan, Cluster cluster, @Nullable Tracing tracing) {
        this.plan = plan;
        this.cluster = cluster;
        this.recorder = new Recorder(cluster.network(), plan.topology, cluster.stacks(), cluster::runWhenIdle);
        this.tracing = tracing;
    }

    /** Emulates one point of some of a plan's jobs, given every job's hosts. */
    static List<Outcome> run(
            RunPlan plan,
            List<Job> jobs,
            int[][] hosts,
            int point,
            PathRecording recording,
            int threads,
            Engine.Monitor monitor,
            @Nullable Tracing tracing) {
        try (Cluster cluster = new Cluster(plan, threads, recording.newPath(), monitor)) {
            Emulation emulation = new Emulation(plan, cluster, tracing);
            jobs.forEach(job -> emulation.prepare(job, hosts[job.index()], point, recording, monitor));
            try {
                return emulation.run();
            } catch (RunFailure failure) {
                throw cluster.network()
                        .deadlock()
                        .map(ring -> new RunFailure(
                                "The fabric is deadlocked. Each of these links waits for buffer space that packets for the next one hold: "
                                        + ring + "."))
                        .orElse(failure);
            }
        }
    }

    private void prepare(Job job, int[] hostOfNode, int point, PathRecording recording, Engine.Monitor monitor) {
        BitSet used = new BitSet();
        IntFunction<NetworkStack> stacks = node -> {
            used.set(hostOfNode[node]);
            return cluster.stack(hostOfNode[node]).forJob(job.index(), job.trafficClass());
        };
        RandomStream random = new RandomStream(plan.seed, RandomStream.Purpose.TRAFFIC, job.index());
        Stage stage = new Stage(
                job.layout(),
                stacks,
                plan.system.mpi(),
                cluster.gpus(),
                plan.fidelity,
                cluster.roundTripPs(),
                new Payloads(plan.verify, plan.seed),
                random,
                recording.breakdown(cluster.engine().criticalPath()),
                !plan.hasJobs() && plan.changes().stream().allMatch(change -> change.atPs() == Fault.BEFORE),
                new HealthyCopy(plan, job, hostOfNode, monitor),
                tracing == null ? null : spans(tracing, job));
        Trial trial = job.workload().prepare(point, stage);
        running.add(new Running(job, trial, used.stream().boxed().toList()));
    }

    private Stage.Spans spans(Tracing to, Job job) {
        String owner = job.name() == null ? "" : job.name() + ": ";
        return (stack, track, name, fromPs, untilPs) -> {
            if (fromPs >= startPs) {
                to.trace()
                        .span(
                                to.prefix() + stack.nameOf(stack.host().index()),
                                owner + track,
                                name,
                                fromPs - startPs,
                                untilPs - startPs);
            }
        };
    }

    private List<Outcome> run() {
        Engine engine = cluster.engine();
        warmUp();
        // Wait one round trip, so that the warm-up's last credits have returned to their senders.
        startPs = engine.lastEventPs() + cluster.roundTripPs();
        cluster.resetCounts();
        CriticalPath path = engine.criticalPath();
        if (path != null) {
            path.begin(startPs);
        }
        running.forEach(each -> each.trial().begin(true, startPs + each.job().startPs()));
        // Sampling cuts windows short, which the flow model can notice, so there it must not depend on tracing.
        boolean sampled = tracing != null
                || plan.fidelity == Fidelity.FLOW
                || running.stream().anyMatch(this::isAboutTheFabric);
        Sampler sampler = sampled ? new Sampler(recorder, startPs, cluster.roundTripPs()) : null;
        plan.watch()
                .ifPresent(watch -> running.forEach(each -> watched.add(
                        watch.follow(cluster.network(), each.job(), each.trial(), startPs, cluster.roundTripPs()))));
        runTimedPart(sampler);
        recorder.countReplays();
        engine.report();
        if (tracing != null && sampler != null) {
            sampler.addTo(tracing.trace(), tracing.prefix() + "fabric");
        }
        return running.stream().map(each -> outcome(each, sampler)).toList();
    }

    private void warmUp() {
        List<Fault.Change> early = plan.changes().stream()
                .filter(change -> change.atPs() == Fault.BEFORE)
                .toList();
        early.forEach(change -> change.effect().apply(cluster, 0));
        if (early.stream().anyMatch(Fault.Change::failsLinks)) {
            running.forEach(each -> requireConnected(each, "from the start"));
            cluster.outages().reroute(0);
            cluster.reportDeadAdapters();
        }
        running.forEach(each -> each.trial().rehearse(recorder));
        running.forEach(each -> each.trial().begin(false, cluster.engine().lastEventPs()));
        cluster.engine().runUntil(Time.NEVER);
        requireFinished();
    }

    private void runTimedPart(@Nullable Sampler sampler) {
        PriorityQueue<TimedAction> actions = timedActions();
        for (boolean more = true; more; ) {
            long samplePs = sampler == null ? Time.NEVER : sampler.nextPs();
            long actionPs = actions.isEmpty() ? Time.NEVER : actions.element().timePs();
            long watchPs = watched.isEmpty() ? Time.NEVER : watched.get(0).nextPs();
            long stepPs = running.stream()
                    .mapToLong(each -> each.trial().nextStepPs())
                    .min()
                    .orElseThrow();
            long pausePs = Math.min(Math.min(samplePs, actionPs), Math.min(watchPs, stepPs));
            more = cluster.engine().runUntil(pausePs) || stepPs != Time.NEVER;
            if (sampler != null && (samplePs == pausePs || !more)) {
                sampler.sample();
            }
            if (watchPs == pausePs || !more) {
                watched.forEach(TimeSeries::sample);
            }
            if (more && actionPs == pausePs) {
                actions.remove().action().run();
            }
            for (Running each : running) {
                if (more && each.trial().nextStepPs() == pausePs) {
                    each.trial().step(pausePs);
                }
            }
        }
        requireFinished();
    }

    private PriorityQueue<TimedAction> timedActions() {
        PriorityQueue<TimedAction> actions = new PriorityQueue<>(
                Comparator.comparingLong(TimedAction::timePs).thenComparingInt(TimedAction::order));
        for (Fault.Change change : plan.changes()) {
            if (change.atPs() != Fault.BEFORE) {
                long atPs = startPs + change.atPs();
                actions.add(new TimedAction(atPs, actions.size(), () -> apply(change, atPs)));
                if (change.failsLinks()) {
                    long reroutePs = atPs + plan.system.fabric().rerouteDelayPs();
                    actions.add(new TimedAction(
                            reroutePs, actions.size(), () -> cluster.outages().reroute(reroutePs)));
                }
            }
        }
        return actions;
    }

    private void apply(Fault.Change change, long atPs) {
        change.effect().apply(cluster, atPs);
        if (change.failsLinks()) {
            running.stream()
                    .filter(each -> !each.trial().isFinished())
                    .forEach(each -> requireConnected(each, "by the links that fail at " + Time.text(change.atPs())));
        }
    }

    private void requireConnected(Running each, String when) {
        List<String> names = cluster.outages().cutOff(each.hosts()).stream()
                .map(plan.topology::hostName)
                .toList();
        if (!names.isEmpty()) {
            String listed = names.stream().limit(8).collect(Collectors.joining(", "))
                    + (names.size() > 8 ? " and " + (names.size() - 8) + " more" : "");
            throw new RunFailure(listed + (names.size() == 1 ? " is" : " are") + " cut off " + when
                    + ": no rail leads to the workload's other hosts.");
        }
    }

    private void requireFinished() {
        for (Running each : running) {
            if (!each.trial().isFinished()) {
                throw new RunFailure((each.job().name() == null
                                ? "The run"
                                : "Job " + each.job().name()) + " cannot finish, as nothing more will happen: "
                        + each.trial().whoWaits() + ".");
            }
        }
    }

    private void warnOfLateFaults(Running each, Point point) {
        plan.changes().stream().mapToLong(Fault.Change::atPs).min().stream()
                .filter(firstPs -> firstPs > each.job().startPs() + each.trial().elapsedPs())
                .forEach(
                        firstPs -> point.warn(
                                "faults: the workload ended before the first fault, at " + Time.text(firstPs)
                                        + ", and so was not affected; give the fault an earlier time, or the workload more to do"));
    }

    private boolean isAboutTheFabric(Running each) {
        return plan.hasJobs() || each.job().workload().isAboutTheFabric();
    }

    private Outcome outcome(Running each, @Nullable Sampler sampler) {
        Point point = new Point();
        each.trial().report(point);
        point.put(Results.FIDELITY, plan.fidelity.key());
        cluster.network().warnings().stream()
                .filter(warning -> !each.job().workload().usesNccl() || FlowLimits.concernsNccl(warning))
                .forEach(point::warn);
        if (plan.fidelity == Fidelity.FLOW) {
            point.find(Results.SLOWDOWN_P99)
                    .ifPresent(tail -> FlowLimits.underLoad(tail).ifPresent(point::warn));
        }
        warnOfLateFaults(each, point);
        if (!watched.isEmpty()) {
            point.put(Results.WATCHED, watched.get(running.indexOf(each)).result());
        }
        long allPs = running.stream()
                        .mapToLong(
                                other -> other.job().startPs() + other.trial().elapsedPs())
                        .max()
                        .orElseThrow()
                - running.stream()
                        .mapToLong(
                                other -> other.job().startPs() + other.trial().idlePs())
                        .min()
                        .orElseThrow();
        List<NetworkStack> stacks = each.hosts().stream().map(cluster::stack).toList();
        long activePs = each.trial().elapsedPs() - each.trial().idlePs();
        Usage usage = new Usage(recorder, plan.topology, stacks, activePs, allPs);
        usage.countKernels(
                each.hosts().stream().mapToLong(cluster.gpus()::kernelPs).max().orElse(0));
        usage.report(
                point,
                each.job().traits(),
                each.trial().gpuComputingPs(),
                cluster.engine().criticalPath());
        plan.system
                .gpu()
                .flatMap(gpu -> new NodeMap(recorder, plan.topology, cluster.gpus(), gpu, activePs).ofBusiest(stacks))
                .ifPresent(map -> point.put(Results.NODE_MAP, map));
        if (sampler != null && isAboutTheFabric(each)) {
            usage.reportLinks(point);
            point.put(Results.TIMELINE, sampler.rows());
            point.put(Results.FABRIC_MAP, MapReport.of(recorder, plan.topology, cluster.hosts(), allPs));
        }
        return new Outcome(point, each.trial().elapsedPs());
    }
}
