package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.dsm.DsmCounter;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.run.Metric;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every key that a point may have. */
public final class Results {
    public static final Metric JOB = new Metric("job", "", "The job's name", Metric.Form.OTHER);
    public static final Metric SIZE = new Metric("size_bytes", "B", "Message size");
    public static final Metric LATENCY = new Metric(
            "latency_us", "µs", "Latency, as the benchmark defines it; for a collective, the mean over ranks");
    public static final Metric BANDWIDTH = new Metric("bandwidth_mb_s", "MB/s", "Payload moved each second, in 10⁶ B");
    public static final Metric BUS_BANDWIDTH = new Metric(
            "bus_bandwidth_mb_s",
            "MB/s",
            "The busbw of nccl-tests: `bandwidth_mb_s` times a factor for the collective, such as 2(n − 1) ÷ n for an allreduce on n ranks");
    public static final Metric MESSAGE_RATE = new Metric("messages_per_s", "1/s", "Messages each second");
    public static final Metric MESSAGE_TIME =
            new Metric("message_us", "µs", "In a bandwidth benchmark, the time for each message: 1 ÷ `messages_per_s`");
    public static final Metric OVERLAP = new Metric(
            "overlap_percent",
            "%",
            "The share of a transfer that is hidden behind computing: 1 − (total − compute) ÷ the transfer alone, which is `latency_us`. It is left out if packets were sent again");
    public static final Metric ITERATION =
            new Metric("iteration_us", "µs", "Mean time of an application's iteration, or the time of a training step");
    public static final Metric TOKEN_RATE =
            new Metric("tokens_per_s", "1/s", "Tokens trained on each second, by all GPUs");
    public static final Metric MODEL_FLOPS = new Metric(
            "model_flops_percent",
            "%",
            "Model FLOPs utilisation: the operations that the model needs, with nothing recomputed, as a share of the GPUs' peak");
    public static final Metric GPU_MEMORY = new Metric(
            "gpu_memory_bytes", "B", "Weights, gradients, optimiser state and activations on the fullest GPU");
    public static final Metric COMPLETION =
            new Metric("completion_us", "µs", "Time from the start until the last flow, rank or operation ends");
    public static final Metric COMPLETION_MIN = new Metric(
            "completion_min_us",
            "µs",
            "The quickest flow's time, from its own start until its sender knows that all arrived");
    public static final Metric COMPLETION_MEDIAN = new Metric("completion_median_us", "µs", "The median flow's time");
    public static final Metric COMPLETION_P99 =
            new Metric("completion_p99_us", "µs", "The time within which 99% of flows end");
    public static final Metric COMPLETION_MAX = new Metric("completion_max_us", "µs", "The slowest flow's time");
    public static final Metric COMPLETION_MEAN = new Metric("completion_mean_us", "µs", "The mean of the flows' times");
    public static final Metric SLOWDOWN_MEDIAN = new Metric(
            "slowdown_median",
            "",
            "The median slowdown: a flow's time, over that of the same flow alone on the healthy fabric");
    public static final Metric SLOWDOWN_P99 =
            new Metric("slowdown_p99", "", "The slowdown that 99% of flows do not exceed");
    public static final Metric FLOWS = new Metric("flows", "", "The flows that arrived within the `duration`");
    public static final Metric OFFERED_LOAD =
            new Metric("offered_load", "", "The load that those flows make. It differs from `load` by chance");
    public static final Metric DELIVERED_LOAD = new Metric(
            "delivered_load",
            "",
            "The payload that reached its receivers within the `duration`, in the measure of `load`");
    public static final Metric FAIRNESS = new Metric(
            "fairness",
            "",
            "Jain's index of the flows' rates, each a size over a time: 1 if all are equal, and 1 ÷ n if one of n flows has everything");
    public static final Metric BY_SIZE = new Metric(
            "by_size",
            "",
            "The flows in ranges of size, each up to its size_bytes: flows, completion_mean_us, slowdown_median and slowdown_p99",
            Metric.Form.OTHER);
    public static final Metric FLOW_ROWS = new Metric(
            "flow_rows",
            "",
            "If the workload asks for it, each flow, as a mapping of columns: from, to, size_bytes, start_us, completion_us and slowdown",
            Metric.Form.OTHER);
    public static final Metric WATCHED = new Metric(
            "watched",
            "",
            "What `watch` asks for: time_us lists the ends of equal intervals, rate_gbit_s maps each flow to its payload's rate in each, and queue_bytes maps each queue to its depth at each end",
            Metric.Form.OTHER);
    public static final Metric TOGETHER =
            new Metric("together_us", "µs", "How long the job's whole timed part takes beside the other jobs");
    public static final Metric ALONE =
            new Metric("alone_us", "µs", "How long the job's timed part takes on the same hosts with no other job");
    public static final Metric SLOWDOWN = new Metric(
            "slowdown",
            "",
            "The job's time beside the others, over its time alone. For `traffic`, that is the mean time of its flows");
    public static final Metric ALGORITHM =
            new Metric("algorithm", "", "In words, the collective algorithm that ran", Metric.Form.OTHER);
    public static final Metric ITERATIONS =
            new Metric("iterations", "", "How many calls of an MPI collective were timed");
    public static final Metric SPEEDUP = new Metric(
            "speedup", "", "The time that a shared-memory program takes on one processor, over `completion_us`");
    public static final Metric CHECKSUM = new Metric(
            "checksum",
            "",
            "A hash of the shared arrays that hold a program's answer, in hexadecimal",
            Metric.Form.OTHER);
    public static final Metric RESULT = new Metric("result", "", "The final value of the shared `counter`");
    public static final Metric BREAKDOWN = new Metric(
            "breakdown_us",
            "µs",
            "Where the time went: parts that add up to the result that `breakdown_of` names",
            Metric.Form.NUMBERS_BY_NAME);
    public static final Metric BREAKDOWN_OF = new Metric(
            "breakdown_of", "", "The result that `breakdown_us` adds up to, such as `latency_us`", Metric.Form.OTHER);
    public static final Metric BREAKDOWN_NOTE =
            new Metric("breakdown_note", "", "Why the point has no `breakdown_us`", Metric.Form.OTHER);
    public static final Metric SCHEME = new Metric(
            "datatype_scheme",
            "",
            "How a datatype travelled: the scheme of each rank's last message. If no scheme was needed, it is contiguous, eager, shared_memory, fifo or bruck",
            Metric.Form.OTHER);
    public static final Metric SEND_BLOCKS =
            new Metric("send_blocks", "", "Contiguous blocks in a message of a datatype, at its sender");
    public static final Metric RECEIVE_BLOCKS =
            new Metric("receive_blocks", "", "Contiguous blocks in a message of a datatype, at its receiver");
    public static final Metric FIDELITY =
            new Metric("fidelity", "", "The model that ran: packet or flow", Metric.Form.OTHER);
    public static final Metric BOTTLENECK = new Metric(
            "bottleneck",
            "",
            "What limits the figure or, in an MPI program that also computes, its communication: compute (on GPUs), pipeline (a training step's bubble), host_cpu, memory, registration, bus, adapter, link, fabric, gpu, nvlink, latency or recovery",
            Metric.Form.OTHER);
    public static final Metric UTILISATION = new Metric(
            "utilisation_percent",
            "%",
            "How busy the busiest of each kind of resource was",
            Metric.Form.NUMBERS_BY_NAME);
    public static final Metric EQUIPMENT = new Metric(
            "equipment",
            "",
            "What the whole fabric is built of, over all rails: adapters, switches, host_cables and switch_cables",
            Metric.Form.NUMBERS_BY_NAME);
    public static final Metric COST =
            new Metric("cost", "", "What the `equipment` costs at `system.prices`, if those are given");
    public static final Metric POWER =
            new Metric("power_w", "W", "What the `equipment` draws by `system.power`, if that is given");
    public static final Metric CPU_BUSY =
            new Metric("cpu_busy_us", "µs", "Host CPU time spent on communication, not counting waits");
    public static final Metric CONNECTION_STATE = new Metric(
            "connection_state_bytes",
            "B",
            "The size of the transport contexts, cached or not, on the adapter that has the most");
    public static final Metric TIER_UTILISATION = new Metric(
            "tier_utilisation_percent",
            "%",
            "How busy the links of each tier were on average",
            Metric.Form.NUMBERS_BY_NAME);
    public static final Metric BUSIEST_LINKS = new Metric(
            "busiest_links",
            "",
            "Up to 10 links, one direction each: from, to, rail, tier, utilisation_percent, and stall_us spent held back by flow control",
            Metric.Form.OTHER);
    public static final Metric DISTRIBUTION = new Metric(
            "completion_distribution",
            "",
            "Flow times at some percentiles: percentile and completion_us",
            Metric.Form.OTHER);
    public static final Metric TIMELINE = new Metric(
            "timeline",
            "",
            "All the timed iterations, in up to 64 equal intervals: time_us at its end, throughput_gbit_s (10⁹ bit/s) into all hosts with headers, and queue_max_bytes at any switch output",
            Metric.Form.OTHER);
    public static final Metric PIPELINE_TIMELINE = new Metric(
            "pipeline_timeline",
            "",
            "What one rank in each of up to 8 stages did in a training step: stage, rank, and the columns kind (forward, backward, optimizer, or omitted for the middle of a long step), micro_batch, chunk, start_us and end_us",
            Metric.Form.OTHER);
    public static final Metric WARNINGS = new Metric(
            "warnings",
            "",
            "What came to light while this point ran or its files were read; the run's own `warnings` list these too",
            Metric.Form.OTHER);
    public static final Metric NODE_MAP = new Metric(
            "node_map",
            "",
            "The busiest GPU node, to draw: its `gpus` with peer_percent and staging_percent, and its `adapters` with bus_percent and link_percent",
            Metric.Form.OTHER);
    public static final Metric FABRIC_MAP = new Metric(
            "fabric_map",
            "",
            "The fabric to draw, grouped if it is large: tables of switches, hosts and links, each a mapping of columns",
            Metric.Form.OTHER);

    /** A figure, and the keys of the two ends of its range. The experiment library fills these in. */
    public record Ranged(Metric figure, Metric low, Metric high) {
        private static Ranged of(Metric figure, String keyFormat) {
            return new Ranged(
                    figure,
                    new Metric(
                            keyFormat.formatted("low"),
                            figure.unit(),
                            "The bottom of the range in which a real measurement of `%s` should fall four times in five"
                                    .formatted(figure.key())),
                    new Metric(
                            keyFormat.formatted("high"),
                            figure.unit(),
                            "The top of the range of `%s`".formatted(figure.key())));
        }

        /** Whether the figure falls as the time grows. */
        public boolean isRate() {
            return figure.unit().equals(BANDWIDTH.unit());
        }
    }

    public static final List<Ranged> RANGED = List.of(
            Ranged.of(LATENCY, "latency_%s_us"),
            Ranged.of(BANDWIDTH, "bandwidth_%s_mb_s"),
            Ranged.of(BUS_BANDWIDTH, "bus_bandwidth_%s_mb_s"),
            Ranged.of(ITERATION, "iteration_%s_us"));

    public static final Metric RANGE_NOTE =
            new Metric("range_note", "", "What the point's ranges rest on, or why it has none", Metric.Form.OTHER);

    public static final List<Metric> ALL = Stream.of(
                    Stream.of(
                            JOB,
                            SIZE,
                            LATENCY,
                            BANDWIDTH,
                            BUS_BANDWIDTH,
                            MESSAGE_RATE,
                            MESSAGE_TIME,
                            OVERLAP,
                            ITERATION,
                            TOKEN_RATE,
                            MODEL_FLOPS,
                            GPU_MEMORY,
                            COMPLETION,
                            COMPLETION_MIN,
                            COMPLETION_MEDIAN,
                            COMPLETION_P99,
                            COMPLETION_MAX,
                            COMPLETION_MEAN,
                            SLOWDOWN_MEDIAN,
                            SLOWDOWN_P99,
                            FLOWS,
                            OFFERED_LOAD,
                            DELIVERED_LOAD,
                            FAIRNESS,
                            TOGETHER,
                            ALONE,
                            SLOWDOWN,
                            SPEEDUP,
                            ALGORITHM,
                            ITERATIONS,
                            CHECKSUM,
                            RESULT,
                            SCHEME,
                            SEND_BLOCKS,
                            RECEIVE_BLOCKS,
                            BREAKDOWN,
                            BREAKDOWN_OF,
                            BREAKDOWN_NOTE,
                            FIDELITY,
                            BOTTLENECK,
                            UTILISATION),
                    Arrays.stream(Counter.values()).map(Counter::metric),
                    Arrays.stream(DsmCounter.values()).map(DsmCounter::metric),
                    Stream.of(
                            CPU_BUSY,
                            CONNECTION_STATE,
                            EQUIPMENT,
                            COST,
                            POWER,
                            TIER_UTILISATION,
                            BUSIEST_LINKS,
                            DISTRIBUTION,
                            BY_SIZE,
                            FLOW_ROWS,
                            WATCHED,
                            TIMELINE,
                            PIPELINE_TIMELINE,
                            FABRIC_MAP,
                            NODE_MAP,
                            WARNINGS,
                            RANGE_NOTE))
            .flatMap(metrics -> metrics)
            .flatMap(Results::withRange)
            .toList();

    private Results() {}

    private static Stream<Metric> withRange(Metric metric) {
        return Stream.concat(
                Stream.of(metric),
                RANGED.stream()
                        .filter(ranged -> ranged.figure().equals(metric))
                        .flatMap(ranged -> Stream.of(ranged.low(), ranged.high())));
    }

    /** The mean of some times. */
    public static double meanMicros(long[] picoseconds) {
        double sum = 0;
        for (long each : picoseconds) {
            sum += (double) each;
        }
        return sum / picoseconds.length / 1e6;
    }

    /** A mapping that keeps the order of the keys and values given in turn. */
    public static Map<String, Object> row(Object... keysAndValues) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            row.put((String) keysAndValues[index], keysAndValues[index + 1]);
        }
        return row;
    }
}
