package io.fabricbench.emulator.workload.flows;

import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.input.FlowTable;
import io.fabricbench.emulator.network.WorkRequest;
import io.fabricbench.emulator.topology.Topology;
import io.fabricbench.emulator.workload.Point;
import io.fabricbench.emulator.workload.Repetition;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Trial;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Runs the flows of an offered load. Each has connections of its own. So that only the flows under way take memory, they
 * are set up a batch at a time, and each such step closes those that are over.
 */
final class OfferedLoadTrial extends Trial {
    /** Where the ranges of {@code by_size} end, in percent of the distribution. */
    private static final double[] RANGES = {10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100};

    /** The flows that are drawn may miss {@code load} by this share of it without a warning. */
    private static final double MOST_LOAD_ERROR = 0.1;

    /** A run is too short if more than this share of its data is undelivered when the arrivals stop. */
    private static final double MOST_UNDER_WAY = 0.25;

    private static final String NO_BREAKDOWN =
            "The figures of `traffic` are over all its flows, so no one path explains them.";

    private final Stage stage;
    private final OfferedLoad workload;
    private final List<FlowTable.Flow> flows;
    private final Processes processes;
    private final List<RunningFlow> open = new ArrayList<>();

    /** By node: the flows that it has started. */
    private final int[] started;

    /** The open flows on each connection. A node's channels come round again, so rarely there are two. */
    private final Long2IntOpenHashMap users = new Long2IntOpenHashMap();

    /** What is left to deliver half way through the arrivals, and then at their end. */
    private final List<Backlog> backlogs = new ArrayList<>();

    private int launched;

    OfferedLoadTrial(Stage stage, OfferedLoad workload, List<FlowTable.Flow> flows) {
        super(flows.size(), Repetition.ONCE);
        this.stage = stage;
        this.workload = workload;
        this.flows = flows;
        this.processes = new Processes(stage, flows).withWarmCaches();
        this.started = new int[workload.layout().nodes()];
    }

    /** The least flows to set up at once. */
    static int batch(int nodes) {
        return Math.max(64, 2 * nodes);
    }

    /** The first step sets up the first batch. */
    @Override
    protected void start(Phase phase) {}

    @Override
    public long nextStepPs() {
        return Math.min(nextLaunchPs(), nextBacklogPs());
    }

    private long nextLaunchPs() {
        return launched == flows.size()
                ? Time.NEVER
                : startPs() + flows.get(launched).startPs();
    }

    private long nextBacklogPs() {
        return backlogs.size() == 2 ? Time.NEVER : startPs() + workload.durationPs() * (backlogs.size() + 1) / 2;
    }

    @Override
    public void step(long timePs) {
        open.removeIf(this::closeIfOver);
        if (timePs == nextBacklogPs()) {
            backlogs.add(Backlog.of(open.stream()
                    .filter(each -> startPs() + each.flow.startPs() < timePs)
                    .mapToDouble(each -> (double) (each.flow.sizeBytes() - each.arrivedBytes(timePs)))));
        }
        if (timePs == nextLaunchPs()) {
            // A batch grows with the open flows, so that looking through them stays a small part of the work.
            int end = Math.min(flows.size(), launched + Math.max(batch(started.length), open.size() / 4));
            while (launched < end) {
                launch(launched++);
            }
        }
    }

    private void launch(int index) {
        FlowTable.Flow flow = flows.get(index);
        // The two directions of a pair have different channels, since a connection closes in both at once.
        int channel = (2 * (started[flow.from()]++ % (WorkRequest.CHANNELS / 2))) + (flow.from() < flow.to() ? 0 : 1);
        RunningFlow running =
                RunningFlow.launch(stage, processes, flow, index, channel, startPs(), endPs -> finish(index, endPs));
        users.addTo(connectionOf(running), 1);
        open.add(running);
    }

    private boolean closeIfOver(RunningFlow running) {
        if (!running.isOver()) {
            return false;
        }
        running.deregister();
        if (users.addTo(connectionOf(running), -1) == 1) {
            users.remove(connectionOf(running));
            running.disconnect();
        }
        return true;
    }

    private static long connectionOf(RunningFlow running) {
        return ((long) running.flow.from() * Topology.MAX_HOSTS + running.flow.to()) * WorkRequest.CHANNELS
                + running.channel;
    }

    @Override
    protected String waiting(int flow) {
        return RunningFlow.waiting(flows.get(flow));
    }

    @Override
    public void report(Point point) {
        FlowTimes times =
                new FlowTimes(flows, flow -> elapsedPs(flow) - flows.get(flow).startPs(), stage.idle(), true);
        times.report(point, stage.layout().settings());
        double[] slowdowns = Arrays.stream(times.slowdowns()).sorted().toArray();
        double offeredBytes =
                flows.stream().mapToDouble(flow -> (double) flow.sizeBytes()).sum();
        Backlog last = backlogs.get(1);
        point.put(Results.COMPLETION_MEAN, Results.meanMicros(times.timesPs))
                .put(Results.SLOWDOWN_MEDIAN, FlowTimes.percentile(slowdowns, 50))
                .put(Results.SLOWDOWN_P99, FlowTimes.percentile(slowdowns, 99))
                .put(Results.FLOWS, (long) flows.size())
                .put(Results.OFFERED_LOAD, offeredBytes / workload.capacityBytes())
                .put(Results.DELIVERED_LOAD, (offeredBytes - last.bytes()) / workload.capacityBytes())
                .put(Results.BY_SIZE, bySize(times))
                .put(Results.BREAKDOWN_NOTE, NO_BREAKDOWN);
        warn(point, offeredBytes);
    }

    /** Warns if the figures are not those of a steady state at the load that was asked for. */
    private void warn(Point point, double offeredBytes) {
        String path = stage.layout().settings().path();
        double offeredLoad = offeredBytes / workload.capacityBytes();
        if (Math.abs(offeredLoad / workload.load() - 1) > MOST_LOAD_ERROR) {
            point.warn(String.format(
                    Locale.ROOT,
                    "%s.duration: by chance the flows that were drawn make a load of %.3g, not %.3g; give a longer one",
                    path,
                    offeredLoad,
                    workload.load()));
        }
        if (workload.load() >= 1) {
            // Planning has warned already of a load that no fabric can carry.
            return;
        }
        Backlog last = backlogs.get(1);
        if (last.hasGrownSince(backlogs.get(0), flows.size() / 2.0, offeredBytes / flows.size())) {
            point.warn(
                    path
                            + ".load: undelivered data was still piling up when the arrivals stopped, so completion times depend on the duration."
                            + " The fabric or the hosts are past saturation, as `bottleneck` tells, or have not settled yet; lower the load, or check with a longer duration");
        } else if (last.bytes() > MOST_UNDER_WAY * offeredBytes) {
            point.warn(
                    path
                            + ".duration: over a quarter of the data was still under way when the arrivals stopped, so the run is too short to settle or to show saturation; give a longer one");
        }
    }

    private List<Map<String, Object>> bySize(FlowTimes times) {
        List<Map<String, Object>> rows = new ArrayList<>();
        long aboveBytes = 0;
        for (double percent : RANGES) {
            long lowBytes = aboveBytes;
            long highBytes = workload.sizes().sizeAt(percent);
            int[] within = IntStream.range(0, flows.size())
                    .filter(flow -> flows.get(flow).sizeBytes() > lowBytes
                            && flows.get(flow).sizeBytes() <= highBytes)
                    .toArray();
            if (within.length > 0) {
                double[] slowdowns = Arrays.stream(within)
                        .mapToDouble(flow -> times.slowdowns()[flow])
                        .sorted()
                        .toArray();
                Map<String, Object> row = new LinkedHashMap<>();
                row.put(Results.SIZE.key(), highBytes);
                row.put(Results.FLOWS.key(), (long) within.length);
                row.put(
                        Results.COMPLETION_MEAN.key(),
                        Results.meanMicros(Arrays.stream(within)
                                .mapToLong(flow -> times.timesPs[flow])
                                .toArray()));
                row.put(Results.SLOWDOWN_MEDIAN.key(), FlowTimes.percentile(slowdowns, 50));
                row.put(Results.SLOWDOWN_P99.key(), FlowTimes.percentile(slowdowns, 99));
                rows.add(row);
            }
            aboveBytes = highBytes;
        }
        return rows;
    }
}
