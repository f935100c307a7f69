package io.fabricbench.emulator;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.TestRun.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.emulator.collective.Collective;
import io.fabricbench.emulator.graph.ListedGraph;
import io.fabricbench.emulator.input.ChakraTrace;
import io.fabricbench.emulator.parameter.Shape;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/**
 * Stored results are reused under their model version, so results must not change while that version stays the same.
 * {@code golden-VERSION.txt} holds a checksum for each run below.
 *
 * <p>A file that has been released never changes. Runs that are added after a release go in {@code
 * golden-VERSION-added.txt}, and a changed result needs a new {@link Emulator#MODEL_VERSION} with a file of its own.
 */
class GoldenTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    /** The SHA-256 of each golden file that a release has shipped. Whoever makes a release adds its files here. */
    private static final Map<String, String> RELEASED = Map.of(
            "golden-2.txt", "8f36c96e71ab43f6c16c3adabd0c03eeedd9ea122656ca458298bffdc103c803",
            "golden-3.txt", "e2efde52d86da9ea5fa60f90ecb31237cbc10c06d0d114e58d2aafde35350a4f",
            "golden-4.txt", "7865568b8324533eb85f5e3b058d3a14d7bf8380649ef78a5798fa5f39f58a32",
            "golden-5.txt", "b716981dc8eb16eadda892b29bebb273bf1040efa35d23a0caa4354cf9514007");

    /** Runs that rightly equal another: ECMP with one path to choose from is static routing, and one pair is osu_bw. */
    private static final Set<String> EQUAL_BY_DESIGN = Set.of("dragonfly, ecmp", "osu_mbw_mr");

    /** Every kind of workload that needs nothing but sizes, on every kind of transport, and then what those miss. */
    private static Map<String, TestRun> runs() {
        Map<String, TestRun> runs = new TreeMap<>();
        for (Shape.Kind kind : kinds(Emulator.RUN, "workload")) {
            if (kind.parameters().stream().anyMatch(parameter -> parameter.key().equals("sizes"))) {
                TestRun run = TestRun.of(
                                kind.name(),
                                "sizes",
                                kind.name().contains("atomic") ? List.of(8) : List.of(8, 3000, 100_000),
                                "iterations",
                                3)
                        .onRealHosts();
                if (kind.name().startsWith("nccl_")) {
                    runs.put(kind.name(), onGpus(run));
                    continue;
                }
                runs.put(
                        kind.name(),
                        isCollective(kind) ? run.set("workload.nodes", 11).set("workload.ranks_per_node", 2) : run);
            }
        }
        for (String algorithm : List.of("ring", "tree", "nvls", "nvls_tree", "collnet")) {
            for (String fidelity : List.of("packet", "flow")) {
                runs.put(
                        "nccl " + algorithm + ", " + fidelity,
                        onGpus(TestRun.of("nccl_all_reduce", "sizes", List.of(3000, 3_000_000))
                                        .onRealHosts())
                                .system("nccl.algorithm", algorithm, "fabric.switch.reduction", true)
                                .set("fidelity", fidelity));
            }
        }
        for (Shape.Kind transport : kinds((Shape.Group) shapeOf(Emulator.RUN, "system"), "transport")) {
            runs.put(
                    "lossy " + transport.name(),
                    TestRun.of("osu_bibw", "sizes", List.of(100, 200_000), "window", 8)
                            .onRealHosts()
                            .system(
                                    "transport.kind",
                                    transport.name(),
                                    "adapter.rails",
                                    2,
                                    "transport.timeout",
                                    900 * US)
                            .fault("loss", "rate", 0.01));
        }
        for (String routing : List.of("static", "ecmp", "spray", "adaptive")) {
            runs.put(
                    "fat tree, " + routing,
                    permutation(routing)
                            .topology("fat_tree", "radix", 6, "levels", 3)
                            .fault("links_down", "count", 2, "at", 10 * US));
            runs.put(
                    "dragonfly, " + routing,
                    permutation(routing)
                            .topology(
                                    "dragonfly",
                                    "groups",
                                    5,
                                    "switches_per_group",
                                    3,
                                    "hosts_per_switch",
                                    2,
                                    "global_links_per_switch",
                                    2)
                            .system("transport.congestion_control", "window"));
            runs.put(
                    "torus, " + routing,
                    permutation(routing)
                            .topology("torus", "dimensions", List.of(4, 5))
                            .system("fabric.flow_control", "pfc", "transport.congestion_control", "dcqcn"));
        }
        for (String routing : List.of("static", "ecmp")) {
            runs.put(
                    "dragonfly with parallel global links, " + routing,
                    permutation(routing)
                            .topology(
                                    "dragonfly",
                                    "groups",
                                    3,
                                    "switches_per_group",
                                    3,
                                    "hosts_per_switch",
                                    3,
                                    "global_links_per_switch",
                                    2));
        }
        runs.put(
                "osu_mbw_mr, three pairs",
                TestRun.of("osu_mbw_mr", "sizes", List.of(8, 3000, 100_000), "iterations", 3, "ranks_per_node", 3)
                        .onRealHosts());
        for (boolean clamps : List.of(true, false)) {
            runs.put(
                    "dcqcn incast, clamp " + clamps,
                    TestRun.of("flows", "pattern", "incast", "nodes", 9, "size", 4_000_000)
                            .system("fabric.flow_control", "pfc", "fabric.switch.buffer", 262_144)
                            .system(
                                    "transport.congestion_control",
                                    "dcqcn",
                                    "transport.dcqcn.clamp_target_rate",
                                    clamps));
        }
        for (String flowControl : List.of("credit", "pfc")) {
            runs.put(
                    "rc out of order, " + flowControl,
                    permutation("adaptive")
                            .topology("fat_tree", "radix", 6, "levels", 3)
                            .system(
                                    "fabric.flow_control",
                                    flowControl,
                                    "adapter.out_of_order",
                                    true,
                                    "adapter.reorder_window",
                                    12));
        }
        for (String fidelity : List.of("packet", "flow")) {
            runs.put(
                    "traffic, " + fidelity,
                    TestRun.of("traffic", "distribution", "hadoop", "load", 0.5, "nodes", 6, "duration", 300 * US)
                            .onRealHosts()
                            .set("fidelity", fidelity));
        }
        runs.put(
                "traffic classes in a shared buffer",
                TestRun.of(
                                "flows",
                                "flows",
                                List.of(
                                        TestRun.map("from", 1, "to", 0, "size", 400_000, "class", "a"),
                                        TestRun.map("from", 2, "to", 0, "size", 400_000, "class", "b"),
                                        TestRun.map("from", 2, "to", 0, "size", 400_000, "class", "a")))
                        .onRealHosts()
                        .system(
                                "fabric.classes",
                                List.of(TestRun.map("name", "a"), TestRun.map("name", "b", "weight", 3)))
                        .system("fabric.flow_control", "pfc", "fabric.switch.shared_buffer", 200_000));
        runs.put(
                "incast with trimming",
                TestRun.of("flows", "pattern", "incast", "nodes", 16, "size", 400_000)
                        .topology("fat_tree", "radix", 4, "levels", 3)
                        .system("transport.kind", "ultra_ethernet", "transport.congestion_control", "nscc")
                        .system(
                                "fabric.flow_control",
                                "none",
                                "fabric.switch.trimming",
                                true,
                                "fabric.routing",
                                "spray"));
        runs.put(
                "incast with no flow control",
                TestRun.of("flows", "pattern", "incast", "nodes", 16, "size", 400_000)
                        .topology("fat_tree", "radix", 4, "levels", 3)
                        .system("fabric.flow_control", "none", "transport.timeout", 300 * US));
        for (String routing : List.of("ecmp", "spray", "adaptive")) {
            runs.put(
                    "flow model, " + routing,
                    permutation(routing)
                            .topology("fat_tree", "radix", 6, "levels", 3)
                            .fault("links_down", "count", 2)
                            .system("transport.kind", "selective")
                            .set("fidelity", "flow"));
        }
        runs.put(
                "flow model, alltoall",
                TestRun.of("osu_alltoall", "sizes", List.of(8, 3000, 100_000), "nodes", 11)
                        .onRealHosts()
                        .topology("torus", "dimensions", List.of(4, 3))
                        .set("fidelity", "flow"));
        for (String protocol : List.of("one_sided", "sockets", "smp")) {
            TestRun run = TestRun.of("dsm", "program", "multigrid", "grid", 16, "iterations", 1, "nodes", 3);
            runs.put(
                    "dsm " + protocol,
                    run.set("workload.protocol", protocol)
                            .set("workload.schedule", "guided")
                            .onRealHosts());
        }
        for (String way : List.of("write", "read")) {
            runs.put(
                    "protocol steps, " + way,
                    TestRun.of("osu_alltoall", "sizes", List.of(100, 500, 9000, 100_000), "ranks_per_node", 2)
                            .onRealHosts()
                            .system("mpi.copy_limit", 1024, "mpi.segment_size", 4096, "mpi.rendezvous", way)
                            .system("mpi.send_buffer_time", US, "mpi.zero_copy_time", US, "mpi.rendezvous_time", US)
                            .system("mpi.rendezvous_window", 32_768, "adapter.inline_rate", 8 * TestRun.GBPS)
                            .system("host.shared_memory_rate", 40 * TestRun.GBPS, "host.numa_latency", US));
        }
        runs.put(
                "application",
                TestRun.of(
                                "application",
                                "nodes",
                                6,
                                "ranks_per_node",
                                2,
                                "steps",
                                List.of(map("kind", "halo", "size", 30_000), map("kind", "allreduce", "size", 64)))
                        .onRealHosts());
        runs.put(
                "application in a grid",
                TestRun.of("application", "nodes", 3, "ranks_per_node", 4)
                        .set(
                                "workload.steps",
                                List.of(
                                        map(
                                                "kind",
                                                "parallel",
                                                "steps",
                                                List.of(
                                                        map("kind", "compute", "time", 5 * US, "jitter", 0.1),
                                                        map("kind", "alltoallv", "size", 20_000, "skew", 0.5))),
                                        map("kind", "alltoall", "size", 500, "grid", List.of(4, 3), "along", 0)))
                        .onRealHosts());
        runs.put("training", training());
        runs.put("training, without reuse", training().set("workload.reuse", false));
        runs.put("chakra", chakra());
        return runs;
    }

    private static TestRun training() {
        return TestRun.of("training", "global_batch", 4, "skew", 0.5)
                .set(
                        "workload.model",
                        TestRun.map(
                                "layers",
                                4,
                                "hidden",
                                256,
                                "heads",
                                4,
                                "vocabulary",
                                1000,
                                "sequence",
                                256,
                                "experts",
                                4))
                .set(
                        "workload.parallel",
                        TestRun.map(
                                "tensor", 2, "context", 2, "data", 2, "expert", 2, "pipeline", 2, "virtual_stages", 2))
                .set("fidelity", "flow")
                .system("gpu.kind", "h100", "gpu.count", 4);
    }

    private static TestRun chakra() {
        ListedGraph<ChakraTrace.Node> graph = new ListedGraph<>();
        int kernel = graph.add(new ChakraTrace.Compute(0, "", false, 0, 0, 1L << 32, 1 << 20));
        graph.add(new ChakraTrace.Collective(1, "", ChakraTrace.Kind.ALL_GATHER, 0, 0, 100_000, 0), kernel);
        graph.add(new ChakraTrace.Compute(2, "", true, 0, 5 * US, 0, 0), kernel);
        return TestRun.of("chakra", "file", "trace")
                .file("trace", new ChakraTrace(List.of(graph, graph, graph), List.of(List.of(0, 1, 2)), List.of()))
                .system("gpu.kind", "h100", "gpu.count", 2);
    }

    private static boolean isCollective(Shape.Kind kind) {
        return Arrays.stream(Collective.values())
                .anyMatch(operation -> kind.name().equals("osu_" + operation.key()));
    }

    private static TestRun onGpus(TestRun run) {
        return run.set("workload.nodes", 3)
                .system("gpu.kind", "h100", "gpu.count", 4, "adapter.rails", 2, "fabric.rail_layout", "aligned");
    }

    private static TestRun permutation(String routing) {
        return TestRun.of("flows", "pattern", "permutation", "size", 400_000)
                .onRealHosts()
                .system(
                        "fabric.routing",
                        routing,
                        "transport.kind",
                        routing.equals("spray") ? "selective" : "rc",
                        "transport.timeout",
                        300 * US);
    }

    private static Shape<?> shapeOf(Shape.Group group, String key) {
        return group.parameters().stream()
                .filter(parameter -> parameter.key().equals(key))
                .findFirst()
                .orElseThrow()
                .shape();
    }

    private static List<Shape.Kind> kinds(Shape.Group group, String key) {
        return ((Shape.Kinds) shapeOf(group, key)).kinds();
    }

    /** Numbers go in by their bits, as JDKs print the same double differently. */
    private static String canonical(Object value) {
        if (value instanceof Map<?, ?> mapping) {
            return mapping.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + canonical(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(GoldenTest::canonical).collect(Collectors.joining(",", "[", "]"));
        }
        return value instanceof Double number ? Double.toHexString(number) : String.valueOf(value);
    }

    private static String checksum(TestRun run) {
        // A key that is 0 throughout is left out, so that a new counter changes no run that does not use it. So is the
        // default fidelity.
        List<Map<String, Object>> points = run.points(1);
        points.forEach(point -> point.values().removeIf(value -> value.equals(0L) || value.equals("packet")));
        CRC32C checksum = new CRC32C();
        checksum.update(canonical(points).getBytes(StandardCharsets.UTF_8));
        return Long.toHexString(checksum.getValue());
    }

    private static List<String> lines(String file) throws IOException {
        Path path = RESOURCES.resolve(file);
        return Files.exists(path) ? Files.readAllLines(path) : List.of();
    }

    @Test
    void resultsChangeOnlyWithTheModelVersion() throws IOException {
        Map<String, String> checksums = new TreeMap<>();
        runs().forEach((name, run) -> checksums.put(name, checksum(run)));
        List<String> found = checksums.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .toList();

        String main = "golden-" + Emulator.MODEL_VERSION + ".txt";
        List<String> released = RELEASED.containsKey(main) ? lines(main) : List.of();
        String unreleased = released.isEmpty() ? main : main.replace(".txt", "-added.txt");
        List<String> rest =
                found.stream().filter(line -> !released.contains(line)).toList();
        Path written = Files.write(Path.of("target", unreleased), rest);

        assertThat(released)
                .as("Released results have changed. Raise Emulator.MODEL_VERSION")
                .isSubsetOf(found);
        checksums.keySet().removeAll(EQUAL_BY_DESIGN);
        assertThat(checksums.values())
                .as("Two runs have the same checksum, so one of them pins nothing. Make it differ; see %s", written)
                .doesNotHaveDuplicates();
        assertThat(rest)
                .as("Results have changed, or a run is new. If that is meant, copy %s to %s", written, RESOURCES)
                .containsExactlyInAnyOrderElementsOf(lines(unreleased));
    }

    @Test
    void releasedFilesNeverChange() throws IOException, NoSuchAlgorithmException {
        for (Map.Entry<String, String> file : RELEASED.entrySet()) {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(RESOURCES.resolve(file.getKey())));
            assertThat(HexFormat.of().formatHex(digest))
                    .as("%s has been released, and must stay as it was", file.getKey())
                    .isEqualTo(file.getValue());
        }
    }
}
