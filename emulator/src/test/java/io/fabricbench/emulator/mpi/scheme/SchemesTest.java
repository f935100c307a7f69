package io.fabricbench.emulator.mpi.scheme;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static io.fabricbench.emulator.datatype.TestTypes.contiguous;
import static io.fabricbench.emulator.datatype.TestTypes.resized;
import static io.fabricbench.emulator.datatype.TestTypes.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.datatype.TestTypes;
import io.fabricbench.emulator.datatype.TypeMap;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemesTest {
    private static final List<String> SCHEMES = Stream.concat(
                    Stream.of("auto"), Arrays.stream(Scheme.values()).map(Scheme::key))
            .toList();
    private static final List<String> TRANSPORTS = List.of("rc", "selective", "elan", "sockets", "connectionless");

    private static TestRun run(String kind, String scheme, Object datatype, Object... keysAndValues) {
        return TestRun.of(kind, "datatype", datatype, keysAndValues)
                .onRealHosts()
                .system("mpi.datatype_scheme", scheme, "mpi.eager_limit", 1024);
    }

    /** Verification fails the run if a byte is wrong, missing, or in a gap. */
    @Property(tries = 300, seed = "22")
    void everyByteLandsInItsPlace(@ForAll long seed) {
        Random random = new Random(seed);
        int bytes = 12 * (1 + random.nextInt(random.nextBoolean() ? 20 : 200));
        int count = 1 + random.nextInt(2);
        String scheme = SCHEMES.get(random.nextInt(SCHEMES.size()));
        String kind = List.of("osu_latency", "osu_bw", "osu_bibw", "overlap", "osu_alltoall")
                .get(random.nextInt(5));
        boolean all = kind.equals("osu_alltoall");
        int nodes = all ? 2 + random.nextInt(2) : random.nextInt(10) == 0 ? 1 : 2;
        int perNode = all ? 1 + random.nextInt(2) : 2 / nodes;
        int ranks = nodes * perNode;
        String algorithm = List.of("linear", "pairwise", "bruck").get(random.nextInt(3));
        TestPoint point = run(kind, scheme, apart(random, bytes))
                .set("workload.receive_datatype", apart(random, bytes))
                .set("workload.count", count)
                .set("workload.nodes", nodes)
                .set("workload.ranks_per_node", perNode)
                .set("workload.window", 3)
                .set("workload.iterations", 1)
                .set("workload.warmup", random.nextInt(2))
                .set("workload.buffers", random.nextBoolean() ? "reused" : "fresh")
                .system("adapter.max_sge", 1 + random.nextInt(random.nextBoolean() ? 4 : 60))
                .system("adapter.rails", 1 + random.nextInt(3), "mpi.stripe_size", 100)
                .system("mpi.eager_limit", random.nextInt(100), "mpi.collectives.alltoall", algorithm)
                .system("mpi.datatype_segment", 64 + random.nextInt(1000))
                .system("mpi.datatype_queue_depth", 1 + random.nextInt(100))
                .system("mpi.bulk_transfer", random.nextInt(5) == 0 ? "fifo" : "rdma")
                .system("transport.kind", TRANSPORTS.get(random.nextInt(TRANSPORTS.size())))
                .system("transport.mtu", 256, "transport.timeout", 200 * US, "transport.retries", 100)
                .fault("loss", "rate", random.nextBoolean() ? 0 : random.nextDouble() * 0.05)
                .seed(random.nextInt(1000))
                .verified()
                .point();

        long messages = switch (kind) {
            case "osu_bw" -> 3;
            case "osu_bibw" -> 6;
            case "osu_alltoall" -> ranks * (ranks - 1L);
            default -> 2;
        };
        // Bruck's algorithm forwards blocks, so more arrives than was meant for each rank.
        long expected = messages * count * bytes;
        point.assertIntact(
                all && algorithm.equals("bruck") ? Math.max(expected, point.count("bytes_delivered")) : expected);
    }

    private static Object apart(Random random, int bytes) {
        Object type = TestTypes.disjoint(random, bytes);
        TypeMap map = TestTypes.read(type).map();
        return resized(map.low(), (map.spanBytes() + random.nextInt(3)) * (random.nextInt(4) == 0 ? -1 : 1), type);
    }

    /**
     * 40,000 B go from 100 blocks of 400 B to 250 of 160 B, with lists of 30 entries. The segments of 16,384 B touch 41,
     * 42 and 19 of the sender's blocks, and 103, 103 and 46 of the receiver's. Every message has a handshake of 2.
     */
    @ParameterizedTest
    @CsvSource({
        "pack, 2, 1",
        "pipelined_pack, 2, 3",
        "gather_unpack, 1, 5", // 2 + 2 + 1
        "pack_scatter, 1, 14", // 3 notices, 4 + 4 + 2 reads, and the receiver's last word
        "multi_write, 0, 250",
        "sgrs, 0, 9" // 250 / 30
    })
    void eachSchemeHasItsCopiesAndDescriptors(String scheme, long copies, long descriptors) {
        TestRun run = run("osu_latency", scheme, vector(100, 100, 128, "int"), "iterations", 1)
                .set("workload.receive_datatype", vector(250, 40, 64, "int"));
        TestPoint point = run.point();

        assertThat(point.text("datatype_scheme")).isEqualTo(scheme);
        assertThat(point.count("bytes_copied")).isEqualTo(2 * copies * 40_000);
        assertThat(point.count("descriptors")).isEqualTo(2 * (2 + descriptors));
        assertThat(point.count("receiver_not_ready")).isZero();
        assertThat(run.verified().point().assertIntact(80_000).number("latency_us"))
                .isEqualTo(point.number("latency_us"));
    }

    @Test
    void sgrsCutsWhereEitherListIsFull() {
        // The sender has 8 blocks of 100 B and then one of 800 B, and the receiver the reverse: 2 lists of 4 for each.
        Object fine = vector(8, 100, 128, "byte");
        Object whole = contiguous(800, "byte");
        TestPoint point = run(
                        "osu_latency",
                        "sgrs",
                        TestTypes.struct(List.of(1, 1), List.of(0, 5000), List.of(fine, whole)),
                        "iterations",
                        1)
                .set(
                        "workload.receive_datatype",
                        TestTypes.struct(List.of(1, 1), List.of(0, 5000), List.of(whole, fine)))
                .system("adapter.max_sge", 4)
                .point();
        assertThat(point.count("descriptors")).isEqualTo(2 * (2 + 4));
    }

    @Test
    void sgrsSendsALayoutOnceHoweverManyMessagesWaitForIt() {
        TestRun run = run("osu_bw", "sgrs", vector(60, 100, 128, "int"), "window", 8, "iterations", 2);
        TestPoint cached = run.point();
        TestPoint cold = run.set("workload.warmup", 0).point();

        assertThat(cold.count("descriptors") - cached.count("descriptors")).isEqualTo(2);
        assertThat(cached.count("connection_state_bytes")).as("two queue pairs").isEqualTo(2 * 256);
    }

    /** A call costs as much as 100 pages, so a gap of 100 is pinned and one of 101 is not. */
    @ParameterizedTest
    @CsvSource({"101, 1, 708", "102, 8, 8"})
    void blocksAreRegisteredInGroups(long stridePages, long calls, long pages) {
        TestRun run = run("osu_bw", "sgrs", vector(8, 4096, stridePages * 4096, "byte"), "window", 1);
        TestPoint reused = run.point();
        TestPoint fresh = run.set("workload.buffers", "fresh").point();

        assertThat(reused.count("registrations")).isZero();
        assertThat(fresh.count("registrations")).isEqualTo(2 * calls);
        assertThat(fresh.number("cpu_busy_us") - reused.number("cpu_busy_us"))
                .isCloseTo(2 * (10 * calls + 0.1 * pages), within(1e-6));
    }

    @Test
    void aContiguousSideCopiesNothing() {
        TestPoint point =
                run("osu_latency", "pack", map("kind", "lammps", "atoms", 100)).point();
        assertThat(point.count("bytes_copied")).isEqualTo(point.count("bytes_delivered"));

        TestPoint plain = run("osu_latency", "pack", "double", "count", 4096).point();
        assertThat(plain.text("datatype_scheme")).isEqualTo("contiguous");
        assertThat(plain.number("latency_us"))
                .isEqualTo(
                        TestRun.of("osu_latency", 32_768).onRealHosts().point().number("latency_us"));
    }

    @ParameterizedTest
    @CsvSource({"16, 2, eager, 2", "64, 1, shared_memory, 1"})
    void smallAndLocalMessagesNeedNoScheme(long blocks, int nodes, String way, long copies) {
        TestPoint point = run(
                        "osu_latency",
                        "sgrs",
                        vector(blocks, 8, 16, "double"),
                        "nodes",
                        nodes,
                        "ranks_per_node",
                        2 / nodes)
                .point();
        assertThat(point.text("datatype_scheme")).isEqualTo(way);
        assertThat(point.count("bytes_copied")).isEqualTo(copies * point.count("bytes_delivered"));
    }

    @ParameterizedTest
    @CsvSource({"bruck, bruck", "pairwise, sgrs"})
    void alltoallSaysWhetherBruckPackedItsDatatype(String algorithm, String way) {
        TestPoint point = run("osu_alltoall", "sgrs", vector(64, 8, 16, "double"), "nodes", 4)
                .system("mpi.collectives.alltoall", algorithm)
                .point();
        assertThat(point.text("datatype_scheme")).isEqualTo(way);
    }

    @ParameterizedTest
    @CsvSource({"4096, 8, reused", "256, 256, reused", "64, 16384, reused", "64, 4096, fresh"})
    void autoIsNearTheBest(long blocks, long blockBytes, String buffers) {
        TestRun run = run(
                "osu_bw", "auto", vector(blocks, blockBytes, 16 * blockBytes, "byte"), "window", 1, "buffers", buffers);
        double auto = run.point().number("bandwidth_mb_s");
        double best = Arrays.stream(Scheme.values())
                .mapToDouble(scheme ->
                        run.system("mpi.datatype_scheme", scheme.key()).point().number("bandwidth_mb_s"))
                .max()
                .orElseThrow();
        assertThat(auto / best).isBetween(0.9, 1.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pipelined_pack", "sgrs"})
    void aMillionBlocksArrive(String scheme) {
        run("osu_bw", scheme, vector(1_000_000, 1, 2, "short"), "window", 1, "warmup", 0)
                .verified()
                .point()
                .assertIntact(2_000_000);
    }

    @Test
    void threadsChangeNothing() {
        TestRun run = run("osu_alltoall", "sgrs", map("kind", "fft_transpose", "n", 128), "nodes", 8);
        assertThat(run.points(2)).isEqualTo(run.points(1));
    }
}
