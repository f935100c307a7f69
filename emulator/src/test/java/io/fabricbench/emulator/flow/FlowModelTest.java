package io.fabricbench.emulator.flow;

import static io.fabricbench.emulator.TestRun.GBPS;
import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.run.RunFailure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases that can be worked by hand. Links carry 100 Gb/s, and a packet is 4,096 + 64 bytes. */
class FlowModelTest {
    static final long MIB = 1 << 20;

    /** The time of 16 MiB on a link: 4,096 packets. */
    private static final double ALONE_US = 4096 * 4160 * 8 / 100e3;

    static Map<String, Object> flow(int from, int to) {
        return map("from", from, "to", to, "size", 16 * MIB);
    }

    static TestRun flows(List<Map<String, Object>> list) {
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
}
