package io.fabricbench.emulator.workload.flows;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.input.SizeDistribution;
import io.fabricbench.emulator.run.Fidelity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfferedLoadTest {
    /** One sender's link, and flows of one packet with no header. */
    private static TestRun oneQueue(double load, long durationUs) {
        return TestRun.of("traffic", "pattern", "incast", "size", 4096, "load", load, "duration", durationUs * US)
                .system("transport.header_bytes", 0, "transport.ack_bytes", 1);
    }

    private static TestRun mixed(double load) {
        return TestRun.of("traffic", "distribution", "sizes", "load", load, "duration", 400 * US, "flow_rows", true)
                .file("sizes", SizeDistribution.of(0, 0, 2000, 50, 20_000, 90, 200_000, 100))
                .onRealHosts()
                .system("adapter.context_cache", 64, "adapter.translation_cache", 64)
                .topology("fat_tree", "radix", 4, "levels", 3);
    }

    @SuppressWarnings("unchecked")
    private static List<Number> column(TestPoint point, String name) {
        return ((Map<String, List<Number>>) point.values().get("flow_rows")).get(name);
    }

    @Test
    void aFewMarksAtALightLoadAreNotCongestion() {
        TestPoint point = oneQueue(0.05, 10_000)
                .set("workload.nodes", 8)
                .set("workload.size", 64 * 4096)
                .system("transport.kind", "selective", "transport.congestion_control", "window")
                .system("fabric.switch.ecn_min", 4096, "fabric.switch.ecn_max", 8192)
                .point();
        assertThat(point.number("packets_marked")).isPositive();
        assertThat(point.text("bottleneck")).isEqualTo("latency");
    }

    @Test
    void aHalfBusyLinkIsNamedOnceItsQueueSlowsTheTail() {
        TestPoint point = oneQueue(0.5, 6000).set("workload.size", 32 * 4096).point();
        assertThat(point.parts("utilisation_percent").get("link")).isLessThan(60);
        assertThat(point.number("slowdown_p99")).isGreaterThan(4);
        assertThat(point.text("bottleneck")).isEqualTo("link");
    }

    /** The mean wait of an M/D/1 queue is S ρ ÷ 2 (1 − ρ), where S is the time of a packet. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void oneLinkIsAnMd1Queue(String fidelity) {
        TestPoint point = oneQueue(0.6, 15_000).set("fidelity", fidelity).point();
        double waitUs = point.number("completion_mean_us") - point.number("completion_min_us");
        assertThat(waitUs).isCloseTo(0.32768 * 0.6 / (2 * 0.4), withinPercentage(6));
        assertThat(point.number("flows")).isCloseTo(0.6 * 15_000 / 0.32768, withinPercentage(2));
        assertThat(point.number("delivered_load")).isCloseTo(point.number("offered_load"), within(0.001));
        assertThat(point.values()).doesNotContainKey("warnings");
        assertThat(point.text("breakdown_note")).contains("over all its flows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void pastSaturationItDeliversWhatTheLinkCanAndWarns(String fidelity) {
        TestPoint point = oneQueue(0.95, 4000)
                .set("workload.size", 40 * 4096)
                .system("transport.header_bytes", 1024)
                .set("fidelity", fidelity)
                .point();
        assertThat(point.number("delivered_load")).isCloseTo(4096 / 5120.0, within(0.02));
        assertThat(point.values().get("warnings").toString())
                .contains("workload.load: undelivered data was still piling up");
        assertThat(oneQueue(1.5, 100).warnings())
                .singleElement()
                .asString()
                .startsWith("workload.load: the links cannot");
    }

    @Test
    void aStableQueueIsNotCalledSaturated() {
        for (int seed = 1; seed <= 20; seed++) {
            assertThat(oneQueue(0.8, 400).seed(seed).point().values()).doesNotContainKey("warnings");
        }
    }

    @Test
    void aRunThatIsTooShortSaysSo() {
        TestRun few = oneQueue(0.5, 30_000)
                .set("workload.size", null)
                .set("workload.distribution", "sizes")
                .file("sizes", SizeDistribution.of(1000, 0, 1000, 99.99, 1e10, 100))
                .set("fidelity", "flow");
        assertThat(few.point().values().get("warnings").toString())
                .contains("workload.duration: by chance the flows that were drawn make a load of 0.00");
        // Every flow is still waiting for its first byte to arrive.
        TestRun far = oneQueue(0.5, 200).system("fabric.link.latency", 40 * US);
        assertThat(far.point().values().get("warnings").toString())
                .contains("workload.duration: over a quarter of the data was still under way");
    }

    @Test
    void autoLeavesShortRandomFlowsToPacketsAndLongOnesToFlows() {
        TestRun run = TestRun.of("traffic", "size", 1 << 15, "load", 0.5, "duration", 100_000 * US)
                .topology("fat_tree", "radix", 8, "levels", 3)
                .set("fidelity", "auto");

        assertThat(run.outline().packetSeconds()).isGreaterThan(10);
        assertThat(run.outline().fidelity()).isEqualTo(Fidelity.PACKET);
        assertThat(run.set("workload.size", 1 << 22).outline().fidelity()).isEqualTo(Fidelity.FLOW);
    }

    @Test
    void theFlowModelWarnsOnceQueuesSetTheTail() {
        TestRun run = oneQueue(0.2, 4000).set("workload.size", 65_536).set("fidelity", "flow");
        assertThat(run.point().values()).doesNotContainKey("warnings");
        run.set("workload.load", 0.8);
        assertThat(run.point().values().get("warnings").toString()).contains("slowed over fourfold");
        assertThat(run.set("fidelity", "packet").point().values()).doesNotContainKey("warnings");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aFlowThatMeetsNoOtherHasASlowdownOfOneAtAnySizeAndDistance(String fidelity) {
        TestPoint point = mixed(0.0002)
                .set("workload.duration", 200_000 * US)
                .set("fidelity", fidelity)
                .point();
        assertThat(column(point, "slowdown")).hasSizeGreaterThan(400).allMatch(each -> each.doubleValue() > 0.98);
        assertThat(point.number("slowdown_median")).isCloseTo(1, within(0.002));
        assertThat(point.number("slowdown_p99")).isLessThan(1.03);
    }

    @Test
    void sizesFollowTheDistributionAndBySizeCoversEveryFlow() {
        TestPoint point = mixed(0.4).point();
        // Half of the flows average 1,000 B, two fifths 11,000 B and a tenth 110,000 B.
        assertThat(point.number("flows")).isCloseTo(16 * 0.4 * 12_500 * 400 / 15_900, withinPercentage(6));
        List<TestPoint> ranges = point.rows("by_size");
        assertThat(ranges.stream().map(range -> range.count("size_bytes")))
                .startsWith(400L, 800L)
                .endsWith(20_000L, 110_000L, 200_000L);
        assertThat(ranges.stream().mapToLong(range -> range.count("flows")).sum())
                .isEqualTo(point.count("flows"));
        assertThat(ranges.get(0).number("flows")).isCloseTo(point.number("flows") / 10, withinPercentage(20));
        assertThat(point.number("slowdown_p99")).isGreaterThan(1.5 * point.number("slowdown_median"));
    }

    /** The timeout is short, so packets are still on their way when their connection is closed. */
    @ParameterizedTest
    @ValueSource(strings = {"rc", "selective", "ultra_ethernet", "elan", "connectionless", "sockets"})
    void everyByteArrivesUnderLossWithAnyNumberOfThreads(String transport) {
        TestRun run = mixed(0.2)
                .set("workload.duration", 150 * US)
                .system("transport.kind", transport, "transport.timeout", 6 * US, "transport.retries", 10_000)
                .system("transport.receiver_credits", true, "adapter.rails", 2)
                .fault("loss", "rate", 0.02)
                .verified();
        TestPoint point = run.point();
        point.assertIntact(column(point, "size_bytes").stream()
                .mapToLong(Number::longValue)
                .sum());
        assertThat(run.points(2).get(0)).isEqualTo(point.values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aFinishedFlowGivesUpItsConnection(String fidelity) {
        TestPoint point = oneQueue(0.3, 3000)
                .system("adapter.context_bytes", 100)
                .set("fidelity", fidelity)
                .point();
        assertThat(point.count("flows")).isGreaterThan(2000);
        assertThat(point.count("connection_state_bytes")).isBetween(100L, 100L * 80);
    }

    /** The other job fills the one uplink, and ends within the duration. */
    @Test
    void aJobsSlowdownIsThatOfItsFlowsAndNotOfItsDuration() {
        Map<String, Object> load = map(
                "kind",
                "traffic",
                "pattern",
                "shift",
                "size",
                40_960,
                "load",
                0.1,
                "duration",
                1000 * US,
                "placement",
                List.of("0", "4"));
        Map<String, Object> bulk =
                map("kind", "flows", "pattern", "shift", "size", 8 << 20, "placement", List.of("1", "5"));
        TestRun run = TestRun.of(
                        "jobs",
                        "jobs",
                        List.of(map("name", "load", "workload", load), map("name", "bulk", "workload", bulk)))
                .onPlainWire()
                .topology("fat_tree", "hosts", 8, "hosts_per_leaf", 4, "uplinks", 1);
        TestPoint point = new TestPoint(run.points(1).get(0));
        assertThat(point.number("together_us")).isCloseTo(point.number("alone_us"), withinPercentage(1));
        assertThat(point.number("slowdown")).isGreaterThan(1.1);
        assertThat(point.values()).containsEntry("bottleneck", "fabric");
    }

    @Test
    void refusesWhatCannotRun() {
        assertThat(oneQueue(0.5, 100)
                        .set("workload.distribution", "hadoop")
                        .problems()
                        .toString())
                .contains("exactly one of size");
        assertThat(oneQueue(0.001, 100).problems().toString())
                .contains("workload.duration: at this load only 0.31 flows");
        assertThat(oneQueue(0.5, 100_000)
                        .set("workload.flow_rows", true)
                        .problems()
                        .toString())
                .contains(
                        "workload.flow_rows: results hold the rows of at most 100,000 flows, and this run has about 152,588");
    }
}
