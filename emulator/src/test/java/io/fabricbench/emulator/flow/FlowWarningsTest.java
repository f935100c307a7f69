package io.fabricbench.emulator.flow;

import static io.fabricbench.emulator.TestRun.GBPS;
import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static io.fabricbench.emulator.flow.FlowModelTest.MIB;
import static io.fabricbench.emulator.flow.FlowModelTest.flow;
import static io.fabricbench.emulator.flow.FlowModelTest.flows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.fabricbench.emulator.TestRun;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each blind spot of the flow model draws its warning, and runs that it follows well draw none. */
class FlowWarningsTest {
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

    @Test
    void aFailedLinkThatNothingUsedDrawsNoWarning() {
        TestRun run = flows(List.of(flow(0, 1)))
                .topology("fat_tree", "radix", 4, "levels", 2)
                .fault("links_down", "links", List.of(List.of("leaf0", "spine1")), "at", 200 * US);

        assertThat(run.warnings()).isEmpty();
        assertThat(run.point().values()).doesNotContainKey("warnings");
    }
}
