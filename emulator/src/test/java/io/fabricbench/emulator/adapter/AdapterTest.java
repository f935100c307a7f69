package io.fabricbench.emulator.adapter;

import static io.fabricbench.emulator.TestRun.GBPS;
import static io.fabricbench.emulator.TestRun.NS;
import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class AdapterTest {
    private static double bandwidth(String kind, Object... system) {
        return TestRun.of(kind, 1 << 20, "window", 8)
                .onRealHosts()
                .system(system)
                .point()
                .number("bandwidth_mb_s");
    }

    @Test
    void pcieCarriesItsLanesLessTheCostOfEachTransaction() {
        assertThat(bandwidth("ib_write_bw", "bus.kind", "pcie-3.0-x4"))
                .isCloseTo(4e3 * 128 / 130 * 256 / (256 + 24), withinPercentage(0.5));
        assertThat(bandwidth("ib_write_bw", "bus.kind", "pcie-2.0-x8", "bus.max_payload", 128))
                .isCloseTo(4e3 * 128 / (128 + 24), withinPercentage(0.5));
    }

    @Test
    void pcieIsDuplexAndPciXIsNot() {
        assertThat(bandwidth("osu_bibw", "bus.kind", "pcie-3.0-x4") / bandwidth("osu_bw", "bus.kind", "pcie-3.0-x4"))
                .isCloseTo(2, withinPercentage(2));
        assertThat(bandwidth("osu_bibw", "bus.kind", "pci-x-133") / bandwidth("osu_bw", "bus.kind", "pci-x-133"))
                .isCloseTo(1, withinPercentage(2));
    }

    @Test
    void bothDirectionsShareTheAdaptersTotalRate() {
        assertThat(bandwidth("osu_bibw", "adapter.total_rate", 120 * GBPS)).isCloseTo(15_000, withinPercentage(2));
    }

    @Test
    void railsAddUpUnlessTheyShareABus() {
        assertThat(bandwidth("osu_bw", "adapter.rails", 2)).isCloseTo(2 * 12_500 * 4096 / 4122.0, withinPercentage(2));
        assertThat(bandwidth("osu_bw", "adapter.rails", 2, "adapter.shared_bus", true))
                .isCloseTo(16e3 * 128 / 130 * 256 / 280, withinPercentage(2));
    }

    @Test
    void theMessageRateLimitsSmallMessages() {
        TestPoint point = TestRun.of("ib_write_bw", 8)
                .onRealHosts()
                .system("adapter.message_time", 500 * NS)
                .point();
        assertThat(point.number("messages_per_s")).isCloseTo(2e6, withinPercentage(0.5));
        assertThat(point.text("bottleneck")).isEqualTo("adapter");
    }

    @Test
    void eachReadOverTheBusCostsARoundTrip() {
        Function<Object[], Double> latency = system -> TestRun.of("ib_write_lat", 64)
                .system("bus.kind", "pcie-6.0-x32", "bus.latency", US)
                .system(system)
                .point()
                .number("latency_us");
        double inline = latency.apply(new Object[] {"adapter.inline_limit", 64});

        // The doorbell and the write into the receiver's memory cross the bus once each.
        assertThat(inline).isCloseTo(2.21, within(0.01));
        assertThat(latency.apply(new Object[] {"adapter.inline_limit", 63}) - inline)
                .isCloseTo(2, within(0.01));
        assertThat(latency.apply(new Object[] {"adapter.inline_limit", 63, "adapter.descriptor_push", false}) - inline)
                .isCloseTo(4, within(0.01));
    }

    @Test
    void aGatherListCostsForEachPiece() {
        TestRun run = TestRun.of("ib_write_bw", 3000, "pieces", 30, "iterations", 100)
                .system("host.piece_time", 100 * NS)
                .verified();
        assertThat(run.point().assertIntact(300_000).number("cpu_busy_us")).isCloseTo(100 * 29 * 0.1, within(1e-9));
        assertThat(run.set("workload.pieces", 31).problems())
                .singleElement()
                .asString()
                .contains("workload.pieces", "at most 30");
    }

    @Test
    void contextsThatDoNotFitTheCacheAreReadOverTheBus() {
        IntFunction<TestPoint> alltoall = cache -> TestRun.of("osu_alltoall", 512, "nodes", 9)
                .onRealHosts()
                .system("adapter.context_cache", cache, "mpi.collectives.alltoall", "pairwise")
                .point();
        TestPoint roomy = alltoall.apply(8);
        TestPoint cramped = alltoall.apply(2);

        assertThat(roomy.count("adapter_cache_misses")).isZero();
        assertThat(cramped.count("adapter_cache_misses")).isGreaterThanOrEqualTo(9 * 8);
        assertThat(cramped.number("latency_us")).isGreaterThan(roomy.number("latency_us") + 8 * 0.3);
        assertThat(cramped.count("connection_state_bytes")).isEqualTo(8 * 256);
    }

    @Test
    void aBufferLargerThanTheTranslationCacheMissesOnEveryStretch() {
        TestRun run = TestRun.of("ib_write_bw", 1 << 20, "iterations", 4).onRealHosts();
        assertThat(run.system("adapter.translation_cache", 17).point().count("adapter_cache_misses"))
                .isZero();
        assertThat(run.system("adapter.translation_cache", 8).point().count("adapter_cache_misses"))
                .isBetween(4 * 2 * 16L, 4 * 2 * 17L);
    }
}
