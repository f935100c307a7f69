package io.fabricbench.emulator.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.engine.RandomStream;
import io.fabricbench.emulator.topology.Shapes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Compares the flow model with the packet model on random small systems. */
class FlowAgreementTest {
    private static final int SYSTEMS = 60;

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static TestRun randomRun(Random random) {
        Shapes shape = Shapes.any(random);
        long nodes = Math.min(16, shape.under(TestRun.flow(0, 1, 1)).outline().hosts());
        TestRun run = switch (random.nextInt(4)) {
            case 0 -> TestRun.of("flows", "pattern", pick(random, List.of("permutation", "incast")), "size", 2 << 20);
            case 1 ->
                TestRun.of(
                        pick(random, List.of("osu_allreduce", "osu_bcast", "osu_reduce")),
                        8L << random.nextInt(18),
                        "iterations",
                        1);
            case 2 ->
                TestRun.of(
                        pick(random, List.of("osu_alltoall", "osu_allgather")),
                        8L << random.nextInt(15),
                        "iterations",
                        1);
            default -> TestRun.of("osu_allreduce", 8L << random.nextInt(16), "ranks_per_node", 2, "iterations", 1);
        };
        String transport = pick(random, List.of("rc", "selective", "elan"));
        return shape.under(run.onRealHosts())
                .set("workload.nodes", nodes)
                .set("workload.placement", "random")
                .seed(random.nextInt(1000))
                .system(
                        "transport.kind",
                        transport,
                        "adapter.rails",
                        1 + random.nextInt(2),
                        "fabric.routing",
                        pick(
                                random,
                                transport.equals("rc")
                                        ? List.of("static", "ecmp")
                                        : List.of("static", "ecmp", "spray", "adaptive")),
                        "bus.kind",
                        pick(random, List.of("pcie-3.0-x8", "pcie-4.0-x16")),
                        "mpi.rendezvous",
                        pick(random, List.of("read", "write")));
    }

    @Test
    void flowsAgreeWithPacketsOnRandomSystems() {
        double[] errors = new double[SYSTEMS];
        for (int seed = 0; seed < SYSTEMS; seed++) {
            TestRun run = randomRun(new Random(RandomStream.mix(seed)));
            TestPoint packets = run.point();
            TestPoint flows = run.set("fidelity", "flow").point();
            errors[seed] = 100 * Math.abs(flows.number("completion_us") / packets.number("completion_us") - 1);
            assertThat(flows.count("bytes_delivered"))
                    .as("bytes of system %d", seed)
                    .isEqualTo(packets.count("bytes_delivered"));
            assertThat(flows.count("packets_delivered"))
                    .as("packets of system %d", seed)
                    .isEqualTo(packets.count("packets_delivered"));
        }
        assertThat(DoubleStream.of(errors).boxed())
                .as("errors in percent, by system")
                .allMatch(error -> error < 20);
        Arrays.sort(errors);
        assertThat(errors[SYSTEMS / 2]).as("the median error in percent").isLessThan(2);
    }

    @Property(tries = 40, seed = "17")
    void aBenchmarkBetweenTwoHostsIsNearlyExact(@ForAll long seed) {
        Random random = new Random(seed);
        String kind =
                pick(random, List.of("osu_latency", "osu_bw", "osu_bibw", "ib_read_lat", "ib_write_bw", "ib_read_bw"));
        TestRun run = TestRun.of(
                        kind,
                        1L << random.nextInt(19),
                        "iterations",
                        kind.endsWith("_bw") && kind.startsWith("ib") ? 50 : 2)
                .onRealHosts()
                .system(
                        "transport.kind",
                        pick(random, List.of("rc", "selective")),
                        "bus.kind",
                        pick(random, List.of("pcie-3.0-x8", "pcie-4.0-x16")),
                        "fabric.switch.forwarding",
                        pick(random, List.of("cut_through", "store_and_forward")));
        String metric = kind.contains("lat") ? "latency_us" : "bandwidth_mb_s";

        double packets = run.point().number(metric);

        assertThat(run.set("fidelity", "flow").point().number(metric)).isCloseTo(packets, withinPercentage(3));
    }

    @Test
    void aReceiverServesItsMissWhileALongMessageArrives() {
        assertFigureAgrees(
                TestRun.flow(0, 1, 1 << 16).onRealHosts().system("adapter.context_cache", 16), "completion_us", 1);
    }

    /** Data books its links a fetch ahead of time, and acknowledgements at once, so their bookings are out of order. */
    @Test
    void singlePacketsUseTheGapsBetweenBookings() {
        TestRun run = TestRun.of("traffic", "nodes", 16, "size", 4096, "load", 0.3, "duration", 100 * TestRun.US)
                .onRealHosts()
                .topology("fat_tree", "radix", 8, "levels", 2);

        assertFigureAgrees(run, "completion_mean_us", 3);
    }

    private static void assertFigureAgrees(TestRun run, String figure, double percent) {
        double packets = run.point().number(figure);

        assertThat(run.set("fidelity", "flow").point().number(figure)).isCloseTo(packets, withinPercentage(percent));
    }

    @Test
    void aWindowHoldsShortMessagesBack() {
        assertBandwidthsAgree(TestRun.of("osu_bw", 4000)
                .onRealHosts()
                .system("transport.kind", "selective", "transport.window.bandwidth_delay_products", 0.2));
    }

    @Test
    void shortMessagesTakeDetoursOnADragonfly() {
        assertBandwidthsAgree(TestRun.of("osu_mbw_mr", 8000, "nodes", 16, "window", 32)
                .onRealHosts()
                .topology(
                        "dragonfly",
                        "groups",
                        5,
                        "switches_per_group",
                        4,
                        "hosts_per_switch",
                        2,
                        "global_links_per_switch",
                        1)
                .system("fabric.routing", "adaptive", "adapter.out_of_order", true));
    }

    /** Rates change often here, so an acknowledgement's wait must not be worked out from a starved flow's rate alone. */
    @Test
    void twoRandomFlowsAHostLeaveNoStraggler() {
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            List<Map<String, Object>> list = IntStream.range(0, 2 * 54)
                    .mapToObj(index -> TestRun.map(
                            "from", index / 2, "to", (index / 2 + 1 + random.nextInt(53)) % 54, "size", 1 << 18))
                    .toList();
            TestRun run = TestRun.of("flows", "flows", list)
                    .onRealHosts()
                    .topology("fat_tree", "radix", 6, "levels", 3)
                    .system("fabric.routing", "ecmp", "fabric.switch.buffer", 1 << 17);
            double packets = run.point().number("completion_us");

            assertThat(run.set("fidelity", "flow").point().number("completion_us"))
                    .as("seed %d", seed)
                    .isCloseTo(packets, withinPercentage(30));
        }
    }

    /** Enough flows overlap here for short ones to pass between solves, and single packets meet flows under windows. */
    @Test
    void openLoopTrafficUnderCongestionControlAgrees() {
        TestRun run = TestRun.of(
                        "traffic",
                        "pattern",
                        "uniform",
                        "nodes",
                        128,
                        "distribution",
                        "hadoop",
                        "load",
                        0.6,
                        "duration",
                        300 * TestRun.US)
                .onRealHosts()
                .topology("fat_tree", "radix", 8, "levels", 3)
                .system(
                        "transport.kind",
                        "selective",
                        "transport.congestion_control",
                        "window",
                        "fabric.routing",
                        "ecmp");
        TestPoint packets = run.point();
        TestPoint flows = run.set("fidelity", "flow").point();

        assertThat(flows.count("bytes_delivered")).isEqualTo(packets.count("bytes_delivered"));
        for (String figure : List.of("completion_mean_us", "slowdown_median")) {
            assertThat(flows.number(figure)).as(figure).isCloseTo(packets.number(figure), withinPercentage(20));
        }
    }

    @Test
    void adaptiveRoutingOnADragonflyPlusAgrees() {
        TestRun run = TestRun.of("flows", "pattern", "permutation", "size", 2 << 20)
                .onRealHosts()
                .topology(
                        "dragonfly_plus",
                        "groups",
                        5,
                        "leaves_per_group",
                        4,
                        "spines_per_group",
                        4,
                        "hosts_per_leaf",
                        4,
                        "global_links_per_spine",
                        4)
                .system("fabric.routing", "adaptive", "adapter.out_of_order", true);
        double packets = run.point().number("completion_us");

        assertThat(run.set("fidelity", "flow").point().number("completion_us"))
                .isCloseTo(packets, withinPercentage(20));
    }

    private static void assertBandwidthsAgree(TestRun run) {
        assertFigureAgrees(run, "bandwidth_mb_s", 20);
    }

    @Test
    void broadcastsThroughTheSwitchesAgree() {
        for (long size : new long[] {64, 1 << 20}) {
            TestRun run = TestRun.of("osu_bcast", size, "nodes", 12)
                    .onRealHosts()
                    .topology("fat_tree", "radix", 4, "levels", 3)
                    .system("transport.kind", "elan", "mpi.collectives.bcast", "hardware", "adapter.rails", 2);
            double packets = run.point().number("latency_us");

            assertThat(run.set("fidelity", "flow").point().number("latency_us"))
                    .isCloseTo(packets, withinPercentage(10));
        }
    }
}
