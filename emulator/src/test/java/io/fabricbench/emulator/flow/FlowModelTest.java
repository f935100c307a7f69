package io.fabricbench.emulator.flow;

import static io.fabricbench.emulator.TestRun.GBPS;
import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.run.Fidelity;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.RunFailure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases that can be worked by hand. Links carry 100 Gb/s, and a packet is 4,096 + 64 bytes. */
class FlowModelTest {
    private static final long MIB = 1 << 20;

    /** The time of 16 MiB on a link: 4,096 packets. */
    private static final double ALONE_US = 4096 * 4160 * 8 / 100e3;

    private static Map<String, Object> flow(int from, int to) {
        return map("from", from, "to", to, "size", 16 * MIB);
    }

    private static TestRun flows(List<Map<String, Object>> list) {
        return TestRun.of("flows", "flows", list)
                .onPlainWire()
                .system("transport.ack_every", 1024)
                .set("fidelity", "flow");
    }

    @Test
    void aLoneFlowTakesItsBytesAndItsLatency() {
        TestPoint point = flows(List.of(flow(0, 1))).point();

        // The last packet crosses a second link and two cables, and its acknowledgement comes back over two.
        assertThat(point.number("completion_us"))
                .isCloseTo(ALONE_US + 0.3328 + 2 + 2 * 0.00512 + 2, withinPercentage(0.001));
        assertThat(point.text("fidelity")).isEqualTo("flow");
        assertThat(point.text("bottleneck")).isEqualTo("link");
        assertThat(point.count("packets_delivered")).isEqualTo(4096);
    }

    @Test
    void aFlowIsBlockedBehindAnotherFromItsHost() {
        // Host 0's flow to host 1 gets a quarter of that link, and its flow to the idle host 5 is held to the same.
        List<Map<String, Object>> list = List.of(flow(0, 1), flow(2, 1), flow(3, 1), flow(4, 1), flow(0, 5));
        assertThat(flows(list).point().number("completion_min_us")).isCloseTo(4 * ALONE_US, withinPercentage(1));

        // A congestion window keeps the queue short, so the second flow has the other three quarters.
        TestRun controlled =
                flows(list).system("transport.kind", "selective", "transport.congestion_control", "window");
        assertThat(controlled.point().number("completion_min_us")).isCloseTo(ALONE_US / 0.75, withinPercentage(1));
    }

    @Test
    void aSwitchIsFairToPortsAndNotToFlows() {
        // Host 1 is on the receiver's leaf and has half its link. The three hosts behind one spine share the other
        // half.
        TestPoint point = flows(List.of(flow(1, 0), flow(2, 0), flow(4, 0), flow(6, 0)))
                .topology("fat_tree", "radix", 4, "levels", 2)
                .point();

        assertThat(point.number("completion_min_us")).isCloseTo(2 * ALONE_US, withinPercentage(1));
        assertThat(point.number("completion_us")).isCloseTo(4 * ALONE_US, withinPercentage(1));
    }

    /** Short flows to host 0 that start after 100 µs, amid 200 long ones which are solved together. */
    private static double firstShortFlowUs(int senders) {
        Stream<Map<String, Object>> background = IntStream.range(0, 200)
                .mapToObj(index -> map("from", 200 + index, "to", 100 + index / 2, "size", 256 * MIB));
        Stream<Map<String, Object>> shortFlows = IntStream.rangeClosed(1, senders)
                .mapToObj(from -> map("from", from, "to", 0, "size", MIB / 16, "start", 100 * US));
        return flows(Stream.concat(Stream.concat(background, Stream.of(flow(99, 0))), shortFlows)
                        .toList())
                .topology("single_switch")
                .point()
                .number("completion_min_us");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void shortFlowsAmidLongOnesGetTheirShares(int senders) {
        // They share host 0's link with one long flow, and then cross four cables.
        assertThat(firstShortFlowUs(senders)).isCloseTo((senders + 1) * ALONE_US / 256 + 4, withinPercentage(10));
    }

    /** 64 flows of 64 KiB starve each other, though each fits in its switch's buffer. Host 1 then sends four packets to host 2. */
    private static TestPoint packetsAfterAStarvedFlow(long startPs) {
        Stream<Map<String, Object>> incast =
                IntStream.rangeClosed(1, 64).mapToObj(from -> map("from", from, "to", 0, "size", MIB / 16));
        Map<String, Object> packets = map("from", 1, "to", 2, "size", 16_384, "start", startPs);
        return flows(Stream.concat(incast, Stream.of(packets)).toList())
                .topology("single_switch")
                .system("fabric.switch.buffer", 131_072, "adapter.send_buffer", 65_536)
                .point();
    }

    @Test
    void singlePacketsWaitForAStarvedFlowsBytesAndNotForItsEnd() {
        // The flow's 16 packets, their own four, one more each for the adapter and the switch, and four cables.
        assertThat(packetsAfterAStarvedFlow(10 * US).number("completion_min_us"))
                .isLessThan(22 * 0.3328 + 4);
    }

    @Test
    void singlePacketsSetAStarvedFlowBackByLittle() {
        assertThat(packetsAfterAStarvedFlow(330 * US).number("completion_us"))
                .isCloseTo(ALONE_US / 4 + 4, withinPercentage(2));
    }

    @Test
    void aLinkThatSlowsDownMidwaySlowsItsFlow() {
        TestPoint point = flows(List.of(flow(0, 1)))
                .fault("link_degraded", "links", List.of(List.of("host0", "leaf0")), "rate", 25 * GBPS, "at", 500 * US)
                .point();

        assertThat(point.number("completion_us")).isCloseTo(500 + 4 * (ALONE_US - 500), withinPercentage(0.5));
    }

    @Test
    void aFlowWaitsForRoutesToHealOrFailsOnADeadRail() {
        TestRun rerouted = flows(List.of(flow(0, 7)))
                .topology("fat_tree", "radix", 4, "levels", 2)
                .fault("links_down", "links", List.of(List.of("leaf0", "spine1")), "at", 200 * US);
        assertThat(rerouted.point().number("completion_us")).isCloseTo(ALONE_US + 100, withinPercentage(1));
        assertThat(rerouted.point().values().get("warnings")).asString().contains(BlindSpot.LOST_PACKETS.warning());

        assertThatThrownBy(
                        flows(List.of(flow(0, 1))).system("adapter.rails", 2).fault("rail_down", "host", "1", "rail", 1)
                                ::point)
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining("on rail 1 failed");
    }

    @Test
    void theTimelineAddsUpToWhatWasSent() {
        List<TestPoint> timeline =
                flows(List.of(flow(0, 2), flow(1, 2))).point().rows("timeline");

        double intervalUs = timeline.get(0).number("time_us");
        assertThat(timeline.stream()
                        .mapToDouble(row -> row.number("throughput_gbit_s") * intervalUs / 100)
                        .sum())
                .isCloseTo(2 * ALONE_US, withinPercentage(0.1));
        assertThat(timeline.get(2).count("queue_max_bytes")).isPositive();
    }

    @Test
    void sharedMemoryGivesTheSameAnswerAsWithPackets() {
        TestRun run = TestRun.of("dsm", "program", "multigrid", "grid", 16, "iterations", 1, "nodes", 3)
                .onRealHosts();
        TestPoint packets = run.point();
        TestPoint flows = run.set("fidelity", "flow").point();

        assertThat(flows.text("checksum")).isEqualTo(packets.text("checksum"));
        assertThat(flows.number("completion_us")).isCloseTo(packets.number("completion_us"), withinPercentage(3));
    }

    @Test
    void aSenderWaitsOutAnRnrNak() {
        TestRun run = TestRun.of("ib_send_bw", 64, "receive_depth", 1, "iterations", 8)
                .onRealHosts()
                .set("fidelity", "flow");

        assertThat(run.point().count("receiver_not_ready")).isPositive();
        assertThatThrownBy(run.system("transport.not_ready_retries", 0)::point)
                .hasMessageContaining("no receive posted");
    }

    @Test
    void threadsChangeNoBit() {
        TestRun run = TestRun.of("osu_alltoall", "sizes", List.of(100, 70_000), "nodes", 70, "warmup", 0)
                .onRealHosts()
                .topology("fat_tree", "radix", 8, "levels", 3)
                .system("fabric.routing", "ecmp")
                .set("fidelity", "flow");

        assertThat(run.points(2)).isEqualTo(run.points(1));
    }

    static Stream<TestRun> runsThatNeedPackets() {
        return Stream.of(
                terabyte().fault("loss", "rate", 1e-9),
                terabyte().fault("corruption", "rate", 1e-9),
                terabyte().verified(),
                terabyte().system("transport.kind", "sockets"),
                terabyte().system("transport.kind", "connectionless"),
                terabyte().system("fabric.routing", "spray"));
    }

    private static TestRun terabyte() {
        return TestRun.of("flows", "pattern", "permutation", "nodes", 64, "size", 1L << 34);
    }

    @ParameterizedTest
    @MethodSource("runsThatNeedPackets")
    void whatOnlyPacketsShowIsRefusedAndAutoTakesPackets(TestRun run) {
        assertThat(run.set("fidelity", "flow").problems()).singleElement().satisfies(error -> {
            assertThat(error.path()).isEqualTo("fidelity");
            assertThat(error.message()).endsWith("set fidelity to packet or auto");
        });
        Outline outline = run.set("fidelity", "auto").outline();
        assertThat(outline.fidelity()).isEqualTo(Fidelity.PACKET);
        assertThat(outline.flowSeconds()).isNull();
    }

    @Test
    void autoTakesFlowsOnlyForALongRun() {
        assertThat(terabyte().set("fidelity", "auto").point().text("fidelity")).isEqualTo("flow");
        assertThat(TestRun.flow(0, 1, MIB).set("fidelity", "auto").point().text("fidelity"))
                .isEqualTo("packet");
    }

    @Test
    void autoTakesAffordablePacketsWhereFlowsAreKnownToBeOff() {
        TestRun run = terabyte().set("workload.size", 1L << 29).set("fidelity", "auto");

        assertThat(run.outline().packetSeconds()).isBetween(10.0, 30.0);
        assertThat(run.outline().fidelity()).isEqualTo(Fidelity.FLOW);
        assertThat(run.system("fabric.deadlock_avoidance", false).outline().fidelity())
                .isEqualTo(Fidelity.PACKET);
    }

    /** The packets would take many seconds, so the run is cancelled when it starts again. */
    @Test
    void autoRunsAgainWithAffordablePacketsIfTheFlowModelWarns() {
        TestRun run = terabyte()
                .set("workload.size", 1L << 29)
                .set("workload.pattern", "incast")
                .set("fidelity", "auto");
        int[] starts = {0};
        RunControl stopsAtSecondStart = new RunControl(1, Limits.DEFAULT, fraction -> {
            if (fraction == 0 && ++starts[0] == 2) {
                throw new CancellationException();
            }
        });

        assertThat(run.point().text("fidelity")).isEqualTo("flow");
        assertThatThrownBy(() ->
                        run.system("transport.congestion_control", "dcqcn").points(stopsAtSecondStart))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void aFailedLinkThatNothingUsedDrawsNoWarning() {
        TestRun run = flows(List.of(flow(0, 1)))
                .topology("fat_tree", "radix", 4, "levels", 2)
                .fault("links_down", "links", List.of(List.of("leaf0", "spine1")), "at", 200 * US);

        assertThat(run.warnings()).isEmpty();
        assertThat(run.point().values()).doesNotContainKey("warnings");
    }

    @Test
    void theEstimateCountsThePathsThatAFlowIsSpreadOver() {
        TestRun run = TestRun.of("osu_alltoall", MIB, "nodes", 36)
                .topology("torus", "dimensions", List.of(6, 6))
                .system("transport.kind", "selective");
        double onePath = Objects.requireNonNull(run.outline().flowSeconds());

        assertThat(run.system("fabric.routing", "adaptive", "fabric.routes", 8)
                        .outline()
                        .flowSeconds())
                .isBetween(3 * onePath, 8 * onePath);
    }

    @Test
    void aRefusalForSizeSuggestsFlowsIfTheyWouldFit() {
        TestRun run = terabyte().set("workload.nodes", 16_384);

        assertThat(run.problems()).singleElement().asString().contains("set fidelity to flow");
        assertThat(run.fault("loss", "rate", 1e-9).problems())
                .singleElement()
                .asString()
                .doesNotContain("fidelity");
    }

    @Test
    void theBreakdownAddsUpAndNamesTheSharedLink() {
        TestPoint point = flows(List.of(flow(0, 2), flow(1, 2))).point();
        Map<?, ?> parts = (Map<?, ?>) Objects.requireNonNull(point.values().get("breakdown_us"));

        assertThat(parts.values().stream()
                        .mapToDouble(part -> ((Number) part).doubleValue())
                        .sum())
                .isCloseTo(point.number("completion_us"), withinPercentage(0.01));
        assertThat((Double) parts.get("link")).isCloseTo(2 * ALONE_US, withinPercentage(1));
    }

    private static TestRun incast(long bytes) {
        return TestRun.of("flows", "pattern", "incast", "nodes", 32, "size", bytes)
                .topology("fat_tree", "radix", 8, "levels", 2)
                .system("fabric.switch.buffer", 65_536)
                .set("fidelity", "flow");
    }

    /** The fault makes each flow a set of paths. It takes all of them to overflow a buffer. */
    private static TestRun sprayedIncast() {
        return incast(32_768)
                .fault("links_down", "links", List.of(List.of("leaf7", "spine0")))
                .system("fabric.link.latency", US)
                .system("fabric.flow_control", "none", "fabric.routing", "spray", "fabric.switch.buffer", 131_072)
                .system("transport.kind", "selective", "transport.congestion_control", "window");
    }

    private static TestRun sprayedOverASlowLink(int radix, int levels) {
        return flows(List.of(flow(0, radix)))
                .topology("fat_tree", "radix", radix, "levels", levels)
                .system("transport.kind", "ultra_ethernet", "fabric.routing", "spray")
                .fault("link_degraded", "links", List.of(List.of("leaf0", "spine0")), "rate", GBPS);
    }

    /** Host 4 joins an incast over a leaf's only uplink, and another job's flow crosses the queue that it builds. */
    private static TestRun besideAnIncast(long bytes) {
        Map<String, Object> incast =
                map("kind", "flows", "pattern", "incast", "size", 16 * MIB, "placement", List.of("0", "1", "2", "4"));
        Map<String, Object> other = map(
                "kind", "flows",
                "flows", List.of(map("from", 0, "to", 1, "size", bytes, "start", 100 * US)),
                "placement", List.of("5", "3"));
        return TestRun.of(
                        "jobs",
                        "jobs",
                        List.of(map("name", "incast", "workload", incast), map("name", "other", "workload", other)))
                .onPlainWire()
                .topology("fat_tree", "hosts", 8, "hosts_per_leaf", 4, "uplinks", 1)
                .system("transport.kind", "selective", "transport.congestion_control", "window")
                .set("fidelity", "flow");
    }

    static Stream<Arguments> blindSpots() {
        return Stream.of(
                arguments(BlindSpot.DROPS, incast(16_384).system("fabric.flow_control", "none")),
                arguments(
                        BlindSpot.DROPS,
                        incast(MIB).system("fabric.flow_control", "none", "transport.kind", "selective")),
                arguments(BlindSpot.DROPS, sprayedIncast()),
                arguments(BlindSpot.UNEVEN_SPRAYING, sprayedOverASlowLink(4, 2)),
                // So large a tree has trunks.
                arguments(BlindSpot.UNEVEN_SPRAYING, sprayedOverASlowLink(18, 3)),
                arguments(BlindSpot.QUEUES_OF_OTHER_JOBS, besideAnIncast(65_536)),
                arguments(BlindSpot.DCQCN, incast(16_384).system("transport.congestion_control", "dcqcn")),
                arguments(
                        BlindSpot.SHARED_BUFFER,
                        incast(MIB).system("fabric.flow_control", "pfc", "fabric.switch.shared_buffer", 8 * MIB)),
                arguments(
                        BlindSpot.SHORT_AMONG_CLASSES,
                        flows(List.of(
                                        map("from", 1, "to", 0, "size", 16 * MIB, "class", "high"),
                                        map("from", 2, "to", 0, "size", 8, "start", 100 * US)))
                                .system(
                                        "fabric.classes",
                                        List.of(map("name", "low"), map("name", "high", "priority", 1)))),
                arguments(
                        BlindSpot.DETOURS_UNDER_A_WINDOW,
                        TestRun.of("flows", "pattern", "shift", "offset", 8, "size", MIB)
                                .topology(
                                        "dragonfly",
                                        "groups",
                                        9,
                                        "switches_per_group",
                                        4,
                                        "hosts_per_switch",
                                        2,
                                        "global_links_per_switch",
                                        2)
                                .system(
                                        "transport.kind",
                                        "selective",
                                        "transport.congestion_control",
                                        "window",
                                        "fabric.routing",
                                        "adaptive")
                                .set("fidelity", "flow")),
                arguments(
                        BlindSpot.SHORT_FLOWS_IN_QUEUES,
                        flows(List.of(
                                flow(1, 0), flow(2, 0), map("from", 1, "to", 0, "size", 24_576, "start", 100 * US)))),
                arguments(
                        BlindSpot.SHORT_FLOWS_IN_QUEUES,
                        flows(List.of(flow(1, 0), flow(2, 0), map("from", 3, "to", 0, "size", 8192, "start", 100 * US)))
                                .system("transport.kind", "selective", "transport.congestion_control", "window")),
                arguments(
                        BlindSpot.CLASSES_AT_A_RECEIVER,
                        flows(List.of(flow(1, 0), map("from", 2, "to", 0, "size", MIB, "class", "high")))
                                .system("bus.kind", "pcie-3.0-x8")
                                .system(
                                        "fabric.classes",
                                        List.of(map("name", "low"), map("name", "high", "weight", 3)))),
                arguments(BlindSpot.BRIEF_BLOCKING, incast(131_072)),
                arguments(BlindSpot.TIMEOUTS, incast(MIB).system("transport.timeout", 100 * US)),
                arguments(
                        BlindSpot.TRANSLATION_MISSES,
                        incast(MIB).system("adapter.translation_cache", 4, "adapter.miss_time", 20 * US)),
                arguments(
                        BlindSpot.SHORT_BEHIND_BULK,
                        flows(List.of(flow(0, 4), flow(5, 4), map("from", 1, "to", 6, "size", 8, "start", 100 * US)))
                                .topology("fat_tree", "radix", 4, "levels", 2)),
                arguments(
                        BlindSpot.RELAY_ON_A_HALF_DUPLEX_BUS,
                        TestRun.of("flows", "pattern", "shift", "nodes", 3, "size", 32_768)
                                .system("bus.kind", "pci-x-133")
                                .set("fidelity", "flow")));
    }

    @ParameterizedTest
    @MethodSource("blindSpots")
    void aBlindSpotDrawsItsWarning(BlindSpot spot, TestRun run) {
        assertThat(run.point().values().get("warnings")).asString().contains(spot.warning());
    }

    @Test
    void aLongFlowAcrossAnotherJobsQueueDrawsNoWarning() {
        assertThat(besideAnIncast(4 * MIB).points(1))
                .allSatisfy(point -> assertThat(point).doesNotContainKey("warnings"));
    }

    @Test
    void oneShortFlowInAQueueAmongManyThatMeetNoneDrawsNoWarning() {
        Stream<Map<String, Object>> later = IntStream.range(0, 16)
                .mapToObj(index -> map("from", 1, "to", 0, "size", 8192, "start", (5000 + 10 * index) * US));
        Stream<Map<String, Object>> early =
                Stream.of(flow(1, 0), flow(2, 0), map("from", 1, "to", 0, "size", 24_576, "start", 100 * US));

        assertThat(flows(Stream.concat(early, later).toList()).point().values()).doesNotContainKey("warnings");
    }

    @Test
    void anIncastOnALosslessFabricDrawsNoWarning() {
        assertThat(incast(MIB).point().values()).doesNotContainKey("warnings");
        assertThat(incast(16_384).point().values()).doesNotContainKey("warnings");
    }

    @Test
    void shortFlowsThatMerelyCollideDrawNoWarning() {
        TestRun run = incast(131_072).set("workload.pattern", "permutation").system("fabric.routing", "ecmp");

        assertThat(run.point().values()).doesNotContainKey("warnings");
    }

    @Test
    void dcqcnDrawsAWarningOnlyUnderCongestion() {
        Object[] roce = {"fabric.flow_control", "pfc", "transport.congestion_control", "dcqcn"};

        assertThat(flows(List.of(flow(0, 1))).system(roce).point().values()).doesNotContainKey("warnings");
        assertThat(flows(List.of(flow(0, 2), flow(1, 2)))
                        .system(roce)
                        .point()
                        .values()
                        .get("warnings"))
                .asString()
                .contains("dcqcn");
    }
}
