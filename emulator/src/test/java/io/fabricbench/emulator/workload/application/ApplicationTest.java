package io.fabricbench.emulator.workload.application;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplicationTest {
    private static TestRun halo(int nodes, Object... keys) {
        Map<String, Object> step = map(keys);
        step.putAll(map("kind", "halo", "size", 1000));
        return TestRun.of("application", "nodes", nodes, "iterations", 1, "steps", List.of(step))
                .verified();
    }

    @Test
    void aHaloSendsAFaceEachWayAcrossEveryEdge() {
        // A 3 × 4 grid has 2 × 4 + 3 × 3 edges, and 24 once its borders meet.
        halo(12, "grid", List.of(3, 4)).point().assertIntact(2 * 17 * 1000);
        halo(12, "grid", List.of(3, 4), "periodic", true).point().assertIntact(2 * 24 * 1000);
        // Left to itself it takes 3 × 2 × 2.
        halo(12).point().assertIntact(2 * (8 + 6 + 6) * 1000);
        assertThat(halo(12, "grid", List.of(5, 2)).problems())
                .singleElement()
                .asString()
                .contains("steps.0.grid", "10 cells", "12 ranks");
    }

    @Test
    void anIterationIsTheSumOfItsSteps() {
        TestPoint point = TestRun.of(
                        "application",
                        "nodes",
                        8,
                        "steps",
                        List.of(
                                map("kind", "compute", "time", 50 * US),
                                map("kind", "allreduce", "size", 8),
                                map("kind", "compute", "time", 25 * US)))
                .system("fabric.link.latency", US)
                .point();
        Map<String, Double> parts = point.parts("breakdown_us");

        assertThat(parts.get("compute")).isEqualTo(75);
        assertThat(parts.get("allreduce")).isCloseTo(3 * 2, within(0.05));
        assertThat(parts.values().stream().mapToDouble(each -> each).sum())
                .isCloseTo(point.number("iteration_us"), within(1e-9));
    }
}
