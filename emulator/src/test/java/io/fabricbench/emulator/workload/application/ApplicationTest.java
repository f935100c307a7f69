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

    private static TestRun steps(int nodes, int ranksPerNode, Object... steps) {
        return TestRun.of(
                "application",
                "nodes",
                nodes,
                "ranks_per_node",
                ranksPerNode,
                "iterations",
                1,
                "steps",
                List.of(steps));
    }

    @Test
    void aHaloCostsWhatARoundOfACollectiveDoes() {
        double without = halo(12).point().number("iteration_us");

        assertThat(halo(12).system("mpi.collective_round_time", 5 * US).point().number("iteration_us"))
                .isCloseTo(without + 5, within(0.01));
    }

    @Test
    void aHaloHasASizeForEachDimension() {
        // A 3 × 4 grid has 2 × 4 edges along its first dimension, and 3 × 3 along its second.
        steps(12, 1, map("kind", "halo", "grid", List.of(3, 4), "size", List.of(1000, 10)))
                .verified()
                .point()
                .assertIntact(2 * (8 * 1000 + 9 * 10));
        assertThat(steps(12, 1, map("kind", "halo", "size", List.of(1000, 10))).problems())
                .singleElement()
                .asString()
                .contains("steps.0.size", "2 sizes", "3 dimensions");
    }

    private static TestRun transpose(List<Integer> grid, int along) {
        return steps(6, 4, map("kind", "alltoall", "size", 1000, "grid", grid, "along", along))
                .verified();
    }

    @Test
    void aCollectiveRunsInEveryLineOfItsGrid() {
        TestPoint withinNodes = transpose(List.of(6, 4), 1).point();

        withinNodes.assertIntact(24 * 3 * 1000);
        assertThat(withinNodes.parts("utilisation_percent").get("link")).isZero();
        transpose(List.of(6, 4), 0).point().assertIntact(24 * 5 * 1000);
        transpose(List.of(2, 3, 4), 1).point().assertIntact(24 * 2 * 1000);
        assertThat(transpose(List.of(6, 4), 1)
                        .set("workload.placement", "cyclic")
                        .point()
                        .parts("utilisation_percent")
                        .get("link"))
                .isPositive();
    }

    @Test
    void aGridNeedsOneOfItsDimensions() {
        assertThat(transpose(List.of(6, 4), 2).problems())
                .singleElement()
                .asString()
                .contains("steps.0.along", "the last one of this grid is 1");
        assertThat(steps(4, 1, map("kind", "barrier", "grid", List.of(2, 2)), map("kind", "barrier", "along", 0))
                        .problems())
                .hasSize(2);
    }

    @Test
    void skewMovesAnAlltoallvsBytesTowardsItsFirstRanks() {
        TestRun even = steps(4, 1, map("kind", "alltoallv", "size", 1 << 20));
        TestRun skewed = steps(4, 1, map("kind", "alltoallv", "size", 1 << 20, "skew", 1.0));

        skewed.verified().point().assertIntact(4 * 3 * (1 << 20));
        // The first of four ranks gets 1 ÷ (1 + 1/2 + 1/3 + 1/4) of all the bytes, which is 1.92 times its even share.
        assertThat(skewed.point().number("iteration_us") / even.point().number("iteration_us"))
                .isCloseTo(1.92, within(0.1));
        // Two batches, and blocks so small that some are empty.
        steps(20, 2, map("kind", "alltoallv", "size", 2, "skew", 2.0))
                .verified()
                .point()
                .assertIntact(40 * 39 * 2);
    }

    @Test
    void parallelStepsOverlapOnlyAsFarAsMpiMakesProgress() {
        Map<String, Object> compute = map("kind", "compute", "time", 500 * US);
        Map<String, Object> halo = map("kind", "halo", "size", 1 << 20);
        double haloUs = steps(2, 1, halo).point().number("iteration_us");
        TestPoint hidden = steps(2, 1, map("kind", "parallel", "steps", List.of(compute, halo)))
                .point();
        TestPoint exposed = steps(
                        2, 1, map("kind", "parallel", "async_progress", false, "steps", List.of(compute, halo)))
                .point();

        assertThat(hidden.parts("breakdown_us")).containsEntry("compute", 500.0).containsEntry("halo", 0.0);
        assertThat(hidden.number("iteration_us")).isEqualTo(500);
        // A rendezvous is not answered until the computing has ended.
        assertThat(exposed.parts("breakdown_us").get("halo")).isCloseTo(haloUs, within(0.05 * haloUs));
        assertThat(exposed.number("iteration_us")).isCloseTo(500 + haloUs, within(0.05 * haloUs));
    }

    @Test
    void overlappingCollectivesKeepTheirMessagesApart() {
        List<Object> overlapping = List.of(
                map("kind", "alltoall", "size", 1000, "grid", List.of(3, 2), "along", 0),
                map("kind", "alltoallv", "size", 500, "skew", 0.5),
                map("kind", "alltoall", "size", 300));

        steps(3, 2, map("kind", "parallel", "steps", overlapping), map("kind", "barrier"))
                .verified()
                .point()
                .assertIntact(6 * (2 * 1000 + 5 * 500 + 5 * 300));
    }

    @Test
    void jitterKeepsTheMeanAndMakesABarrierWaitForTheSlowest() {
        TestPoint point = steps(
                        4, 16, map("kind", "compute", "time", 1000 * US, "jitter", 0.02), map("kind", "barrier"))
                .set("workload.iterations", 20)
                .point();

        assertThat(point.parts("breakdown_us").get("compute")).isCloseTo(1000, within(2.0));
        // The largest of 64 normal draws lies 2.34 standard deviations above the mean, on average.
        assertThat(point.number("iteration_us")).isCloseTo(1000 + 2.34 * 20, within(8.0));
    }

    private static TestRun computingAnd(Map<String, Object> step) {
        return TestRun.of(
                "application", "nodes", 4, "steps", List.of(map("kind", "compute", "time", 100_000 * US), step));
    }

    @Test
    void theBottleneckIsWhatLimitsTheCommunication() {
        TestRun large = computingAnd(map("kind", "alltoall", "size", 1 << 20));
        TestRun small = computingAnd(map("kind", "allreduce", "size", 8));

        assertThat(large.point().text("bottleneck")).isEqualTo("link");
        assertThat(small.point().text("bottleneck")).isEqualTo("latency");
        assertThat(small.system("mpi.send_time", 5 * US).point().text("bottleneck"))
                .isEqualTo("host_cpu");
        assertThat(computingAnd(map("kind", "compute", "time", US)).point().text("bottleneck"))
                .isEqualTo("host_cpu");
    }

    @Test
    void aRefusalForSizeNamesTheStepTheSizeOrTheJob() {
        Map<String, Object> huge = map("kind", "osu_alltoall", "nodes", 512, "sizes", List.of(1L << 30));
        Map<String, Object> small = map("kind", "osu_latency", "sizes", List.of(8));

        assertThat(computingAnd(map("kind", "alltoall", "size", 1L << 30))
                        .set("workload.nodes", 512)
                        .problems())
                .first()
                .asString()
                .contains("workload.steps.1", "this alltoall step is the largest part");
        assertThat(TestRun.of("osu_alltoall", "nodes", 512, "sizes", List.of(8, 1L << 30, 64))
                        .problems())
                .first()
                .asString()
                .contains("the size of 1,073,741,824 bytes is the largest part");
        assertThat(TestRun.of(
                                "jobs",
                                "jobs",
                                List.of(map("name", "a", "workload", small), map("name", "b", "workload", huge)))
                        .problems())
                .first()
                .asString()
                .contains("workload.jobs.1.workload", "this job");
    }
}
