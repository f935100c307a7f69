package io.fabricbench.emulator.transport.selective;

import static io.fabricbench.emulator.TestRun.GBPS;
import static io.fabricbench.emulator.TestRun.NS;
import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.input.InputError;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class UltraEthernetTest {
    /** The defaults of uet-htsim: 100 Gb/s, 1 µs a cable, and packets of 4,150 bytes. */
    private static TestRun reference(TestRun run, int radix) {
        return run.onPlainWire()
                .topology("fat_tree", "radix", radix, "levels", 3)
                .system("transport.kind", "ultra_ethernet", "transport.congestion_control", "nscc")
                .system("transport.mtu", 4086, "transport.ack_every", 4, "transport.timeout", 1000 * US)
                .system("fabric.routing", "spray", "fabric.flow_control", "none", "fabric.switch.trimming", true);
    }

    private static TestRun pattern(String name, long sizeBytes) {
        return reference(TestRun.of("flows", "pattern", name, "size", sizeBytes), 4);
    }

    private static double wireUs(double payloadBytes) {
        return payloadBytes * 4150 / 4086 * 8 / 100e3;
    }

    /** uet-htsim 40ccb05 ends its first flow at 1,584 µs and its last at 2,456, and trims 782 packets. */
    @Test
    void anIncastGoesAsInUetHtsimAndEachTrimmedPacketIsResentOnce() {
        TestPoint point = pattern("incast", 2_000_000).point();
        assertThat(point.number("completion_us")).isCloseTo(2456, withinPercentage(3));
        assertThat(point.count("packets_trimmed")).isCloseTo(782, withinPercentage(25));
        assertThat(point.count("packets_resent")).isEqualTo(point.count("packets_trimmed"));
        assertThat(point.count("packets_dropped") + point.count("timeouts")).isZero();
    }

    @Test
    void nsccKeepsTheQueueShortOfTrimmingAfterTheFirstBurst() {
        TestRun run = pattern("incast", 1_000_000);
        long controlled = run.point().count("packets_trimmed");
        // At first, 15 windows of 1.5 products meet a link and a queue that take about one each.
        assertThat(controlled).isLessThan(15 * 2 * 43);
        assertThat(run.system("transport.congestion_control", "none").point().count("packets_trimmed"))
                .isGreaterThan(10 * controlled);
    }

    @Test
    void receiverCreditsAloneShareAnIncastFairlyAtTheRateOfTheLink() {
        TestPoint point = pattern("incast", 2_000_000)
                .system("transport.congestion_control", "none", "transport.receiver_credits", true)
                .point();
        assertThat(point.number("completion_us")).isCloseTo(wireUs(15 * 2e6) / 0.99, withinPercentage(2));
        assertThat(point.number("completion_min_us")).isGreaterThan(0.85 * point.number("completion_us"));
        // Only the allowance, which goes without credit, is trimmed.
        assertThat(point.count("packets_trimmed")).isLessThan(15 * 70);
    }

    /** One of the two ways out of the sender's leaf has a quarter of the rate. Blind spraying gives it half the packets. */
    @Test
    void entropyAvoidsASlowPath() {
        TestRun run = reference(TestRun.flow(0, 15, 8_000_000), 4)
                .fault("link_degraded", "links", List.of(List.of("leaf0", "spine0")), "rate", 25 * GBPS);
        assertThat(run.point().number("completion_us")).isLessThan(1.2 * wireUs(8e6));
        assertThat(run.system("transport.kind", "selective", "fabric.flow_control", "credit")
                        .point()
                        .number("completion_us"))
                .isGreaterThan(1.9 * wireUs(8e6));
    }

    @Property(tries = 60, seed = "21")
    void everyByteArrivesOnceUnderTrimmingAndLoss(
            @ForAll long seed, @ForAll @DoubleRange(min = 0, max = 0.15) double loss) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(60_000);
        boolean mpi = random.nextBoolean();
        TestRun run = mpi
                ? reference(TestRun.of("osu_alltoall", size / 4, "nodes", 6, "iterations", 1, "warmup", 0), 4)
                : pattern("incast", size);
        TestPoint point = (random.nextBoolean() ? run.onRealHosts() : run)
                .system(
                        "transport.receiver_credits",
                        random.nextBoolean(),
                        "transport.ack_every",
                        1 + random.nextInt(40))
                .system("transport.congestion_control", random.nextInt(3) == 0 ? "none" : "nscc")
                .system("transport.retries", 10_000, "transport.timeout", (5 + random.nextInt(200)) * US)
                .system("transport.mtu", 1024, "fabric.link.latency", (50 + random.nextInt(500)) * NS)
                .system(
                        random.nextBoolean() ? "fabric.switch.trim_above" : "fabric.switch.shared_buffer",
                        2000 + random.nextInt(20_000))
                .fault(random.nextBoolean() ? "loss" : "corruption", "rate", loss)
                .seed(random.nextInt(1 << 30))
                .verified()
                .point();
        if (mpi) {
            assertThat(point.count("bytes_verified"))
                    .isEqualTo(point.count("bytes_delivered"))
                    .isGreaterThanOrEqualTo(30L * (size / 4));
        } else {
            point.assertIntact(15L * size);
            assertThat(point.count("packets_delivered")).isEqualTo(15L * ((size + 1023) / 1024));
        }
    }

    @Test
    void givesTheSameBitsOnAnyNumberOfThreads() {
        TestRun run = reference(TestRun.of("flows", "pattern", "permutation", "size", 60_000), 16)
                .topology("fat_tree", "radix", 20, "levels", 2, "hosts", 288, "hosts_per_leaf", 18, "uplinks", 2)
                .system("transport.receiver_credits", true);
        List<Map<String, Object>> points = run.points(1);
        assertThat(new TestPoint(points.get(0)).count("packets_trimmed")).isPositive();
        assertThat(run.points(2)).isEqualTo(points);
    }

    @Test
    void anAdapterThatCannotKeepUpTrimsToo() {
        TestPoint point = reference(TestRun.of("flows", "pattern", "incast", "nodes", 4, "size", 1_000_000), 4)
                .system("bus.kind", "pcie-3.0-x8")
                .verified()
                .point()
                .assertIntact(3_000_000);
        assertThat(point.count("packets_trimmed")).isPositive();
        assertThat(point.count("packets_dropped") + point.count("timeouts")).isZero();
    }

    @Test
    void refusesNsccWithoutRoundTripsAndWarnsOfTrimmingThatCannotHappen() {
        assertThat(pattern("incast", 1).system("transport.kind", "rc").problems())
                .map(InputError::path)
                .containsExactly("system.transport.congestion_control");
        assertThat(pattern("incast", 1).system("fabric.flow_control", "pfc").warnings())
                .singleElement()
                .asString()
                .startsWith("system.fabric.switch.trimming: a lossless fabric never trims");
    }

    @Test
    void warnsOfWhatAnotherNetworksProfileLeavesInPlace() {
        assertThat(pattern("incast", 1)
                        .system("transport.congestion_control", "dcqcn")
                        .warnings())
                .singleElement()
                .asString()
                .contains("has congestion_control `dcqcn`", "system.network");
        assertThat(pattern("incast", 1).system("fabric.routing", "static").warnings())
                .singleElement()
                .asString()
                .contains("has `static` routing");
    }

    @Test
    void warnsOfKeysThatOthersUndo() {
        TestRun run = pattern("incast", 1)
                .system("fabric.switch.trim_above", 100_000)
                .system("fabric.classes", List.of(Map.of("name", "a"), Map.of("name", "b")));
        assertThat(run.warnings()).isEmpty();
        assertThat(run.system("transport.receiver_credits", true, "fabric.switch.trimming", false)
                        .warnings())
                .map(warning -> warning.substring(0, warning.indexOf(':')))
                .containsExactlyInAnyOrder("system.fabric.switch.trim_above", "system.transport.receiver_credits");
    }
}
