package io.fabricbench.emulator.transport.connectionless;

import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.run.RunFailure;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionlessTest {
    private static final int MIB = 1 << 20;

    private static TestRun on(TestRun run) {
        return run.system("transport.kind", "connectionless", "transport.timeout", 200 * US)
                .verified();
    }

    @Test
    void aWritePaysTwoRoundTripsBesidesItsData() {
        // Every header is 64 bytes and a message between software 32 more, at 80 ps a byte over two links of 100 ns.
        TestPoint point = on(TestRun.flow(0, 1, MIB))
                .system("transport.header_bytes", 64, "transport.ack_bytes", 64, "transport.ack_every", 32)
                .point()
                .assertIntact(MIB);
        int borrowAndLend = 2 * 96;
        // The loan is acknowledged by itself, among the data, as no FIFO packet follows it in time.
        int dataAndPlaced = 256 * 4160 + 64 + 64;
        int returnEndAndAck = 2 * 96 + 64;

        assertThat(point.number("completion_us"))
                .isCloseTo(6 * 0.2 + (borrowAndLend + dataAndPlaced + returnEndAndAck) * 80e-6, withinPercentage(1e-6));
        assertThat(point.count("packets_delivered")).isEqualTo(256);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib_write_bw", "ib_read_bw", "ib_send_bw", "osu_bw"})
    void theThresholdDecidesWhoCopies(String kind) {
        LongFunction<Double> copies = size -> {
            TestPoint point = on(TestRun.of(kind, size, "iterations", 2, "window", 2))
                    .onRealHosts()
                    .system("adapter.rails", 2)
                    .point();
            assertThat(point.count("bytes_verified")).isEqualTo(point.count("bytes_delivered"));
            return point.number("bytes_copied") / point.number("bytes_delivered");
        };
        assertThat(copies.apply((150 << 10) - 1)).isEqualTo(2);
        // A send has no address to go to, so its receiver still copies. MPI's stripes count as the whole message.
        assertThat(copies.apply(150 << 10)).isEqualTo(kind.equals("ib_send_bw") ? 1 : 0);
    }

    @Test
    void theContextsLimitWhatIsInFlight() {
        // A round trip of 40 µs, and 5.3 µs to send a transfer.
        TestRun far = on(TestRun.flow(0, 1, 32 * MIB)).set("verify", false).system("fabric.link.latency", 10 * US);
        assertThat(far.system("transport.contexts", 2).point().number("completion_us"))
                .isCloseTo(256 * 45.3 + 80, withinPercentage(1));
        assertThat(far.system("transport.contexts", 64).point().number("completion_us"))
                .isCloseTo(512 * 5.32 + 120, withinPercentage(1));
    }

    @Test
    void anIncastTakesTurnsAtThePool() {
        TestPoint point = on(TestRun.of("flows", "pattern", "incast", "nodes", 32, "size", MIB))
                .system("transport.contexts", 16)
                .point()
                .assertIntact(31 * MIB);

        assertThat(point.count("timeouts")).isZero();
        assertThat(point.count("connection_state_bytes")).isEqualTo(16 * 256);
        assertThat(point.number("completion_us")).isCloseTo(31 * 16 * 5.32, withinPercentage(2));
    }

    @Test
    void transfersShrinkSoThatHeavyLossCannotStarveThem() {
        // One transfer of 256 packets would get through once in 10²⁴ tries.
        TestPoint point = on(TestRun.flow(0, 1, MIB))
                .system("transport.transfer_size", MIB)
                .fault("loss", "rate", 0.2)
                .point()
                .assertIntact(MIB);

        assertThat(point.count("packets_delivered")).isEqualTo(256);
        assertThat(point.text("bottleneck")).isEqualTo("recovery");
    }

    @ParameterizedTest
    @ValueSource(strings = {"write", "read"})
    void aDeadRailsShareIsSpreadOverTheOthers(String rendezvous) {
        for (int host = 0; host < 2; host++) {
            TestRun run = on(TestRun.of("osu_bw", 16 * MIB, "window", 1, "warmup", 0))
                    .system("adapter.rails", 4, "mpi.rendezvous", rendezvous, "transport.timeout", 50 * US);
            double healthyUs = 16 * MIB / run.point().number("bandwidth_mb_s");
            TestPoint point = run.fault("rail_down", "host", String.valueOf(host), "rail", 0, "at", 20 * US)
                    .point()
                    .assertIntact(16 * MIB);

            assertThat(point.count("failovers")).isPositive();
            // Three rails do the work of four. On one other rail alone it would take twice as long.
            assertThat(16 * MIB / point.number("bandwidth_mb_s") / healthyUs).isBetween(1.3, 1.75);
        }
    }

    @Test
    void oneLiveRailOfEightIsEnough() {
        TestRun run = on(TestRun.of("osu_latency", 8)).system("adapter.rails", 8, "transport.retries", 2);
        for (int rail = 0; rail < 7; rail++) {
            run.fault("rail_down", "host", "1", "rail", rail, "at", 0);
        }
        assertThat(run.point().assertIntact(64).count("failovers"))
                .as("7 at each end")
                .isEqualTo(14);
    }

    @Test
    void theRunFailsAndSaysSoWhenEveryRailIsDead() {
        assertThatThrownBy(on(TestRun.flow(0, 1, 8 * MIB))
                        .system("adapter.rails", 2)
                        .fault("rail_down", "host", "0", "rail", 0, "at", 10 * US)
                        .fault("rail_down", "host", "0", "rail", 1, "at", 500 * US)::point)
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining("no rail");
        assertThatThrownBy(on(TestRun.flow(0, 1, MIB))
                        .system("adapter.rails", 2)
                        .fault("rail_down", "host", "0", "rail", 0, "at", 0)
                        .fault("rail_down", "host", "1", "rail", 1, "at", 0)::point)
                .hasMessageContaining("no rail in common");
        assertThatThrownBy(
                        on(TestRun.flow(0, 1, MIB)).system("adapter.rails", 2).fault("loss", "rate", 1)::point)
                .isInstanceOf(RunFailure.class)
                .hasMessageContainingAll("from host0 to host1", "any of the 2 rails", "7 retries");
    }

    @ParameterizedTest
    @ValueSource(strings = {"window", "dcqcn"})
    void softwareAppliesCongestionControlToTransfers(String control) {
        TestRun run = on(TestRun.of("flows", "pattern", "incast", "nodes", 5, "size", 16 * MIB))
                .set("verify", false)
                .system("fabric.flow_control", "pfc", "transport.transfer_size", 16_384);
        long plain = run.point().count("pause_frames");

        assertThat(run.system("transport.congestion_control", control).point().count("pause_frames"))
                .isLessThan(plain / 2);
    }

    @Test
    void neitherThreadsNorVerifyingChangeTheTiming() {
        TestRun run = on(TestRun.of("flows", "pattern", "permutation", "nodes", 128, "size", 200_000))
                .onRealHosts()
                .system("fabric.routing", "spray")
                .fault("loss", "rate", 0.01);
        Map<String, Object> verified = new HashMap<>(run.points(1).get(0));
        verified.put("bytes_verified", 0L);

        assertThat(run.set("verify", false).points(2).get(0)).isEqualTo(verified);
    }
}
