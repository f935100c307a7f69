package io.fabricbench.emulator.transport.elan;

import static io.fabricbench.emulator.TestRun.NS;
import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ElanTest {
    private static TestRun elan(String kind, long size) {
        return TestRun.of(kind, "sizes", List.of(size)).system("transport.kind", "elan");
    }

    private static TestRun barrier(int nodes) {
        return elan("osu_barrier", 0).set("workload.nodes", nodes).system("mpi.collectives.barrier", "hardware");
    }

    @Test
    void aBarrierIsAConditionalItsAnswerAndARelease() {
        TestRun run = barrier(8).system("adapter.chained_events", true, "adapter.event_time", 50 * NS);
        run.system("fabric.link.latency", US, "transport.header_bytes", 0, "transport.ack_bytes", 0);

        // Three crossings of two links, and one event.
        assertThat(run.point().number("latency_us")).isCloseTo(6.05, within(0.001));
    }

    @Test
    void theShortMessageUnitSparesTheDmaEngine() {
        TestRun run = elan("osu_latency", 8).system("adapter.dma_time", 300 * NS);
        double without = run.point().number("latency_us");
        double with = run.system("adapter.short_message_unit", true).point().number("latency_us");

        assertThat(without - with).isCloseTo(0.3, within(0.005));
    }

    @Test
    void anMmuRegistersNothingAndMatchingOnTheAdapterOverlaps() {
        TestRun run = elan("overlap", 1 << 20).onRealHosts().set("workload.warmup", 0);
        assertThat(run.point().count("registrations")).isEqualTo(2);
        assertThat(run.system("adapter.mmu", true).point().count("registrations"))
                .isZero();
        assertThat(run.point().number("overlap_percent")).isLessThan(5);
        assertThat(run.system("adapter.tag_matching", true).point().number("overlap_percent"))
                .isGreaterThan(99);
    }

    @Test
    void scatteredNodesFallBackAndSaySo() {
        TestRun run = barrier(3).set("workload.placement", List.of("3", "1", "2"));
        assertThat(run.point().text("algorithm")).isEqualTo("hardware");
        assertThat(run.set("workload.placement", List.of("0", "1", "5")).point().text("algorithm"))
                .isEqualTo("binomial (software fallback: the nodes are scattered)");
    }

    @Test
    void whatTheSystemCannotDoIsRefusedOrFails() {
        assertThat(barrier(4).system("transport.kind", "rc").problems().toString())
                .contains("barrier", "transport rc");
        assertThat(barrier(4)
                        .system("fabric.switch.broadcast", false)
                        .problems()
                        .toString())
                .contains("which is off");
        assertThatThrownBy(barrier(4).fault("loss", "rate", 1)::point).hasMessageContaining("A broadcast from host0");
        assertThatThrownBy(
                        barrier(4).system("adapter.rails", 2).fault("rail_down", "host", "3", "rail", 0, "at", 0)
                                ::point)
                .hasMessageContainingAll("host3 did not answer", "took the rail down");
    }

    @Property(tries = 25, seed = "5")
    void broadcastsArriveWholeUnderLossOnAnyThreads(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(30_000);
        int nodes = 2 + random.nextInt(15);
        int each = 1 + random.nextInt(2);
        TestRun run = troubled(elan("osu_bcast", size), random).system("mpi.collectives.bcast", "hardware");
        run.set("workload.nodes", nodes).set("workload.ranks_per_node", each).set("workload.iterations", 3);

        TestPoint point = run.point().assertIntact(3L * size * (nodes * each - 1));
        assertThat(point.text("algorithm")).startsWith("hardware");
        assertThat(run.points(2).get(0)).isEqualTo(point.values());
    }

    @Property(tries = 80, seed = "6")
    void messagesArriveWholeUnderLossWithAnyFeatures(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(60_000);
        TestRun run = troubled(elan("osu_bibw", size), random).set("workload.placement", List.of("0", "15"));
        run.system(
                "transport.kind",
                random.nextInt(4) == 0 ? "rc" : "elan",
                "mpi.bulk_transfer",
                random.nextInt(4) == 0 ? "fifo" : "rdma");

        run.set("workload.window", 6).set("workload.iterations", 2).point().assertIntact(24L * size);
    }

    @Property(tries = 30, seed = "7")
    void atomicsHappenOnceUnderLoss(@ForAll long seed) {
        troubled(elan("ib_atomic_lat", 8), new Random(seed))
                .set("workload.iterations", 20)
                .point()
                .assertIntact(160);
    }

    private static TestRun troubled(TestRun run, Random random) {
        for (String feature : List.of("short_message_unit", "chained_events", "tag_matching", "mmu")) {
            run.system("adapter." + feature, random.nextBoolean());
        }
        if (random.nextBoolean()) {
            run.topology("fat_tree", "radix", 4, "levels", 3);
        } else {
            run.topology("torus", "dimensions", List.of(4, 4));
        }
        return run.onRealHosts()
                .system("fabric.routing", "adaptive", "adapter.rails", 1 + random.nextInt(3))
                .system("fabric.flow_control", List.of("credit", "pfc", "none").get(random.nextInt(3)))
                .system("transport.timeout", 20 * US, "transport.retries", 1000, "adapter.match_time", 120 * NS)
                .fault(random.nextBoolean() ? "loss" : "corruption", "rate", 0.15 * random.nextDouble())
                .seed(random.nextInt(1 << 30))
                .verified();
    }
}
