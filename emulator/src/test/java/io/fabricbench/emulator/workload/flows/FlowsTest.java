package io.fabricbench.emulator.workload.flows;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.input.InputError;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlowsTest {
    private static final long SIZE = 1000 * 4096;

    /** The payload of a 100 Gb/s link. */
    private static final double LINK_GBIT_S = 100 * 4096 / 4160.0;

    /** Two flows into host 0, of which the second is half as long, and one that meets no other. */
    private static TestRun three() {
        return TestRun.of(
                        "flows",
                        "flows",
                        List.of(
                                map("from", 1, "to", 0, "size", SIZE),
                                map("from", 2, "to", 0, "size", SIZE / 2),
                                map("from", 3, "to", 4, "size", SIZE, "start", 10 * US)))
                .onPlainWire()
                .system("fabric.switch.buffer", 65_536);
    }

    private static List<Double> numbers(TestPoint point, String... path) {
        Object value = point.values();
        for (String key : path) {
            value = ((Map<?, ?>) value).get(key);
        }
        return ((List<?>) value)
                .stream().map(each -> ((Number) each).doubleValue()).toList();
    }

    @Test
    void givesBandwidthFairnessAndARowForEachFlow() {
        TestPoint point = three().set("workload.flow_rows", true).point();
        // The flows get 2/3, 1/2 and all of a link.
        double sum = 2 / 3.0 + 0.5 + 1;
        assertThat(point.number("fairness")).isCloseTo(sum * sum / (3 * (4 / 9.0 + 0.25 + 1)), within(0.005));
        assertThat(point.number("bandwidth_mb_s")).isCloseTo(2.5 * SIZE / point.number("completion_us"), within(1e-6));
        List<Double> slowdowns = numbers(point, "flow_rows", "slowdown");
        assertThat(slowdowns.get(0)).isCloseTo(1.5, within(0.02));
        assertThat(slowdowns.get(1)).isCloseTo(2, within(0.04));
        assertThat(slowdowns.get(2)).isEqualTo(1);
        assertThat(numbers(point, "flow_rows", "start_us")).containsExactly(0.0, 0.0, 10.0);
    }

    @Test
    void watchesRatesAndQueuesAndChangesNothingElse() {
        TestPoint point = three().set("watch", map("flows", List.of(0), "queues", List.of(List.of("leaf0", "host0"))))
                .point();
        List<Double> timesUs = numbers(point, "watched", "time_us");
        List<Double> rates = numbers(point, "watched", "rate_gbit_s", "0: host1 to host0");
        List<Double> depths = numbers(point, "watched", "queue_bytes", "leaf0 to host0");
        int shared = timesUs.indexOf(160.0);
        int alone = timesUs.indexOf(440.0);
        assertThat(rates.get(shared)).isCloseTo(LINK_GBIT_S / 2, withinPercentage(5));
        assertThat(rates.get(alone)).isCloseTo(LINK_GBIT_S, withinPercentage(5));
        assertThat(rates.stream()
                        .mapToDouble(rate -> rate * timesUs.get(0) * 125)
                        .sum())
                .isCloseTo(SIZE, withinPercentage(0.01));
        // Each input's buffer is full, but for what half a link carries in a credit's round trip of 2.7 µs.
        assertThat(depths.get(shared)).isCloseTo(2 * (65_536.0 - 16_700), withinPercentage(10));
        assertThat(depths.get(depths.size() - 1)).isZero();

        point.values().remove("watched");
        assertThat(point).isEqualTo(three().point());
    }

    @Test
    void warnsOfAnOffsetThatNoShiftUses() {
        TestRun flows = TestRun.of("flows", "pattern", "shift", "nodes", 4, "size", SIZE, "offset", 2);
        TestRun traffic =
                TestRun.of("traffic", "nodes", 4, "size", 4096, "load", 0.5, "duration", 100 * US, "offset", 2);
        assertThat(flows.warnings()).isEmpty();
        for (TestRun run :
                List.of(flows.set("workload.pattern", "incast"), three().set("workload.offset", 2), traffic)) {
            assertThat(run.warnings()).singleElement().asString().startsWith("workload.offset: only pattern `shift`");
        }
    }

    @Test
    void refusesToWatchWhatIsNotThere() {
        assertThat(three().set("watch", map("flows", List.of(3), "queues", List.of(List.of("host0", "leaf0"))))
                        .problems())
                .map(InputError::toString)
                .containsExactly(
                        "watch.flows: there is no flow 3; they are numbered 0 to 2",
                        "watch.queues.0: only a switch has queues to watch; for the one that leads to this host, give [leaf0, host0]");
        assertThat(three().set("watch.flows", List.of(0))
                        .set("fidelity", "flow")
                        .problems())
                .map(InputError::path)
                .containsExactly("fidelity");
    }
}
