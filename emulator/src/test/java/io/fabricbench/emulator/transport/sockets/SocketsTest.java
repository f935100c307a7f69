package io.fabricbench.emulator.transport.sockets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SocketsTest {
    private static TestRun sockets(TestRun run) {
        return run.onRealHosts().system("transport.kind", "sockets");
    }

    @Test
    void aSmallMessageTakesOneInterruptAndTheBreakdownAddsUp() {
        TestRun run = sockets(TestRun.of("osu_latency", 8L, "iterations", 10));
        TestPoint usual = run.point();
        TestPoint slow =
                run.system("host.kernel.interrupt_time", 14 * TestRun.US).point();

        assertThat(slow.number("latency_us") - usual.number("latency_us")).isCloseTo(10, within(1e-6));
        assertThat(usual.count("interrupts")).isBetween(20L, 21L);
        assertThat(usual.parts("breakdown_us")).doesNotContainKey("waiting");
        assertThat(usual.parts("breakdown_us").values().stream()
                        .mapToDouble(part -> part)
                        .sum())
                .isCloseTo(usual.number("latency_us"), within(1e-6));
    }

    @Test
    void everyByteIsCopiedTwiceAndNothingIsPinned() {
        TestPoint point = sockets(TestRun.of("osu_bw", 1L << 20, "window", 4, "buffers", "fresh"))
                .verified()
                .point();

        assertThat(point.count("bytes_copied"))
                .isBetween(2 * point.count("bytes_delivered"), 2 * point.count("bytes_delivered") + 100);
        assertThat(point.count("registrations")).isZero();
        assertThat(point.text("bottleneck")).isEqualTo("host_cpu");
        assertThat(point.number("bandwidth_mb_s")).isBetween(1000.0, 4000.0);
    }

    @Test
    void interruptsStealTimeFromComputing() {
        TestRun run = TestRun.of("overlap", 1L << 16).onRealHosts().system("mpi.eager_limit", 1 << 20);
        double offloaded = run.point().number("overlap_percent");

        assertThat(sockets(run).point().number("overlap_percent")).isLessThan(offloaded - 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib_send_bw", "ib_write_bw", "ib_read_bw", "osu_bibw"})
    void deliversEveryByteUnderLoss(String kind) {
        TestRun run = sockets(TestRun.of(kind, 50_000L, "window", 4, "iterations", 64))
                .fault("loss", "rate", 0.05);
        TestPoint unverified = run.point();
        TestPoint point = run.verified().point();

        point.assertIntact(unverified.count("bytes_delivered"));
        assertThat(point.count("bytes_delivered")).isGreaterThanOrEqualTo(50_000 * 64);
        assertThat(point.number("bandwidth_mb_s")).isEqualTo(unverified.number("bandwidth_mb_s"));
        assertThat(point.count("packets_resent")).isBetween(1L, 3 * point.count("packets_dropped"));
    }

    @Test
    void anAtomicIsCarriedOutOnceUnderLoss() {
        sockets(TestRun.of("ib_atomic_lat", "iterations", 200))
                .fault("loss", "rate", 0.1)
                .verified()
                .point()
                .assertIntact(200 * 8);
    }

    @Test
    void aSendWaitsInTheSocketForItsReceive() {
        TestPoint point = sockets(TestRun.of("osu_bw", 64L, "iterations", 2))
                .system("mpi.receive_buffers", 1)
                .verified()
                .point();

        assertThat(point.count("receiver_not_ready")).isPositive();
        assertThat(point.count("packets_resent")).isZero();
    }

    @Property(tries = 40)
    void anIncastSurvivesDropsAndReordering(
            @ForAll @IntRange(min = 0, max = 9999) int seed,
            @ForAll @IntRange(min = 1, max = 200_000) int size,
            @ForAll boolean sprayed) {
        sockets(TestRun.of("flows", "pattern", "incast", "size", size))
                .topology("fat_tree", "radix", 4, "levels", 2)
                .system(
                        "fabric.flow_control",
                        "none",
                        "fabric.switch.buffer",
                        16_384,
                        "fabric.link.rate",
                        10 * TestRun.GBPS)
                .system("fabric.routing", sprayed ? "spray" : "static", "transport.retries", 20)
                .fault("corruption", "rate", 0.01)
                .seed(seed)
                .verified()
                .point()
                .assertIntact(7L * size);
    }

    @Test
    void failsWithTheCauseWhenNothingGetsThrough() {
        assertThatThrownBy(sockets(TestRun.flow(0, 1, 100)).fault("loss", "rate", 1.0)::point)
                .hasMessageContaining("nothing got through in 7 retries");
    }
}
