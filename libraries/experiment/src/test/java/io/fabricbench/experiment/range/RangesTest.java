package io.fabricbench.experiment.range;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.plan.Planner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangesTest {
    private static final ErrorTable TABLE = ErrorTable.parse("""
            kind,basis,sizes,from_nodes,most_nodes,most_ranks,largest_bytes,hardware,clusters,rows,low,high,fit_percent
            collective,fitted,all,3,32,1024,1048576,rc,5,100,0.8,1.25,10
            collective,borrowed,all,3,32,1024,1048576,rc,6,100,0.5,2,10
            collective,borrowed,all,33,128,4096,1048576,rc,2,100,0.4,3,10
            collective,fitted,all,1,1,64,1048576,rc,2,100,0.9,1.1,10
            collective,borrowed,all,1,1,64,1048576,rc,2,100,0.6,3,10
            exchange,borrowed,all,3,32,1024,1048576,rc,2,100,0.25,4,10
            training,tuned,all,1,256,2048,0,a100 h100,2,15,0.95,1.05,0
            nccl,borrowed,all,2,32,256,1048576,rc,3,100,0.5,2,50
            nccl,borrowed,large,2,8,64,1073741824,rc,2,20,0.7,1.5,50
            stream,borrowed,all,2,2,2,1048576,rc,3,100,0.8,2,50
            """);

    private static final Map<String, String> SAVED = Map.of(
            "ours", "{base: ib-edr, fit: {collective: 10}, fitted: {host: {shared_memory_latency: 300ns}}}",
            "one-a-node", "{base: ib-edr, fit: {collective: 10}, fitted: {host: {copy_rate: 9GB/s}}}",
            "rough", "{base: ib-edr, fit: {collective: 50}, inherited: {mpi: {single_copy_time: 1us}}}",
            "two-node", "{base: ib-edr, fit: {ping_pong: 2}}",
            "recabled", "{base: ours, specification: {fabric: {topology: {kind: torus, dimensions: [4, 4]}}}}",
            "upgraded", "{base: ours, specification: {fabric: {link: {rate: 200Gb/s}}}}",
            "older", "{base: ib-edr, fitted: {adapter: {latency: 40ns}}}",
            "over-tcp", "{base: ib-edr, fit: {collective: 10}, specification: {transport: {kind: sockets}}}",
            "misspelt", "{base: ib-edr, fit: {colective: 10, nccl: -1}}");

    private static final String ALLREDUCE = "{kind: osu_allreduce, nodes: 8, ranks_per_node: 2, sizes: 8}";

    /** Gives a made-up point its ranges, from the run as a worker receives it. */
    private static Map<String, Object> ranged(
            String profile, String workload, Map<String, Object> point, String... sets) {
        String run = new Planner(
                        Model.EMULATOR,
                        PlanLimits.DEFAULT,
                        new LocalFiles(Path.of("")),
                        name -> Optional.ofNullable(SAVED.get(name)))
                .plan("{system: {profile: %s}, workload: %s}".formatted(profile, workload), List.of(sets))
                .run(0)
                .canonicalJson();
        return new Ranges(TABLE, Json.mapping(Json.read(run))).addTo(point);
    }

    private static Map<String, Object> allreduce(String profile, @Nullable String set, String bottleneck) {
        return ranged(
                profile,
                ALLREDUCE,
                Map.of("latency_us", 100.0, "size_bytes", 8L, "bottleneck", bottleneck),
                Stream.ofNullable(set).toArray(String[]::new));
    }

    private static void assertRange(Map<String, Object> point, String metric, double low, double high) {
        FigureRange range = FigureRange.of(point, metric).orElseThrow(() -> new AssertionError(point));
        assertThat(range.low()).isCloseTo(low, within(0.1));
        assertThat(range.high()).isCloseTo(high, within(0.1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ours     |                                  | 80 | 125
            recabled |                                  | 80 | 125
            ours     | system.fabric.routing=ecmp       | 80 | 125
            ours     | system.adapter.out_of_order=true | 80 | 125
            ours     | system.prices.adapter=900        | 80 | 125
            ib-edr   |                                  | 50 | 200
            two-node |                                  | 50 | 200
            upgraded |                                  | 50 | 200
            one-a-node |                                | 50 | 200
            one-a-node | workload.ranks_per_node=1      | 80 | 125
            ours     | system.host.cores_per_cache=4    | 50 | 200
            ours     | system.mpi.thresholds.allreduce_doubling=4KiB | 50 | 200
            ours     | system.mpi.library=mpich         | 50 | 200
            ours     | workload.nodes=1                 | 60 | 300
            ours     | workload.nodes=64                | 80 | 125
            ours     | workload.nodes=65                | 40 | 300
            """)
    void theLessAProfileKnowsOfTheClusterTheWiderItsRange(
            String profile, @Nullable String set, double low, double high) {
        assertRange(allreduce(profile, set, "latency"), "latency_us", low, high);
    }

    @ParameterizedTest
    @CsvSource({"4, 1073741824, LARGE", "4, 1024, ALL", "4, 0, ALL", "32, 1073741824, ALL"})
    void aBandOfSizesIsPreferredWhereItReaches(long nodes, long sizeBytes, SizeBand expected) {
        assertThat(TABLE.find(RunKind.NCCL, Basis.BORROWED, new ErrorTable.Scope("rc", nodes, nodes, sizeBytes)))
                .map(ErrorTable.Entry::sizes)
                .contains(expected);
    }

    @Test
    void aPoorFitAddsItsExcessInQuadrature() {
        // ln 1.5 = 0.4055 and ln 1.1 = 0.0953 leave an excess of 0.3941. With ln 1.25 = 0.2231, that makes 0.4529.
        assertRange(allreduce("rough", null, "latency"), "latency_us", 63.6, 157.3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ideal    |                                           | latency  | states no fit
            ib-fdr   |                                           | latency  | states no fit
            older    |                                           | latency  | states no fit
            roce-100g|                                           | latency  | fitted to no MPI benchmark
            ours     | system.fabric.link.rate=201Gb/s           | latency  | `system.fabric.link.rate` is far
            upgraded | system.fabric.link.rate=400Gb/s           | latency  | `system.fabric.link.rate` is far
            ours     | system.transport.kind=selective           | latency  | `system.transport.kind` is far
            over-tcp |                                           | latency  | under transport `sockets`
            ours     | faults=[{kind: loss, rate: 0.001}]        | latency  | with faults
            ours     |                                           | recovery | lost packets
            recabled |                                           | fabric   | congestion
            ours     | system.fabric.topology.oversubscription=3 | fabric   | congestion
            ib-fdr   | workload.nodes=257                        | latency  | up to 128 nodes and 4,096 ranks
            ours     | workload.nodes=257                        | latency  | up to 128 nodes and 4,096 ranks
            """)
    void aRunUnlikeAnyThatWasValidatedSaysWhyItHasNoRange(
            String profile, @Nullable String set, String bottleneck, String reason) {
        Map<String, Object> point = allreduce(profile, set, bottleneck);

        assertThat(point.keySet()).noneMatch(FigureRange::isEnd);
        assertThat(point.get(FigureRange.NOTE))
                .asString()
                .startsWith("No range: ")
                .contains(reason);
    }

    @Test
    void aRateIsLowWhenTheTimeIsHighAndAFarLargerMessageHasNoRange() {
        String stream = "{kind: osu_bw, sizes: 8}";

        assertRange(
                ranged("ib-edr", stream, Map.of("bandwidth_mb_s", 1000.0, "size_bytes", 16L << 20)),
                "bandwidth_mb_s",
                500,
                1250);
        assertThat(ranged("ib-edr", stream, Map.of("bandwidth_mb_s", 1000.0, "size_bytes", 32L << 20))
                        .get(FigureRange.NOTE))
                .asString()
                .contains("up to 1MiB");
    }

    @Test
    void anApplicationDoubtsOnlyItsCommunicationUnlessThatIsHidden() {
        Map<String, Object> point =
                Map.of("iteration_us", 100.0, "breakdown_us", Map.of("compute", 80.0, "allreduce", 20.0));
        String steps = "[{kind: compute, time: 80us}, {kind: allreduce, size: 8}]";
        String application = "{kind: application, nodes: 8, steps: %s}";

        assertRange(ranged("ib-edr", application.formatted(steps), point), "iteration_us", 90, 120);
        assertRange(
                ranged("ib-edr", application.formatted("[{kind: parallel, steps: " + steps + "}]"), point),
                "iteration_us",
                90,
                200);
    }

    @Test
    void aHaloTakesTheErrorsOfTheExchangeBenchmarks() {
        Map<String, Object> point =
                Map.of("iteration_us", 100.0, "breakdown_us", Map.of("compute", 60.0, "halo", 20.0, "allreduce", 20.0));
        String application =
                "{kind: application, nodes: 100, steps: [{kind: compute, time: 60us}, {kind: halo, size: 8}, {kind: allreduce, size: 8}]}";

        // 60 + 20 × 0.25 + 20 × 0.4, and 60 + 20 × 4 + 20 × 3.
        assertRange(ranged("ib-edr", application, point), "iteration_us", 73, 200);
    }

    @Test
    void aSkewedAlltoallvHasNoRangeHoweverItIsNested() {
        String application =
                "{kind: application, nodes: 8, steps: [{kind: parallel, steps: [{kind: alltoallv, size: 8, skew: 1}]}]}";

        assertThat(ranged("ib-edr", application, Map.of("iteration_us", 100.0)).get(FigureRange.NOTE))
                .asString()
                .contains("incast");
    }

    @Test
    void aPointThatDoubtsItselfHasNoRange() {
        Map<String, Object> point =
                Map.of("latency_us", 100.0, "warnings", List.of("the figure has not settled: after 9 calls"));

        assertThat(ranged("ours", ALLREDUCE, point).get(FigureRange.NOTE))
                .asString()
                .contains("No range", "not settled");
    }

    @Test
    void aTrainingStepTakesNcclsErrorsOnItsExposedTransfersAndHasNoRangeWithExperts() {
        String training = "{kind: training, model: %s, parallel: {tensor: 8, data: 4}, global_batch: 32}";
        Map<String, Object> computing = Map.of("iteration_us", 100.0, "breakdown_us", Map.of("compute", 100.0));
        Map<String, Object> waiting =
                Map.of("iteration_us", 100.0, "breakdown_us", Map.of("compute", 60.0, "data", 40.0));

        assertRange(ranged("dgx-h100", training.formatted("llama-3-8b"), computing), "iteration_us", 95, 105);
        assertRange(ranged("dgx-h100", training.formatted("llama-3-8b"), waiting), "iteration_us", 88, 120);
        assertThat(ranged("dgx-h100", training.formatted("mixtral-8x7b"), computing)
                        .get(FigureRange.NOTE))
                .asString()
                .contains("experts");
    }

    @Test
    void aWrongFitIsRefused() {
        assertThatThrownBy(() -> allreduce("misspelt", null, "latency"))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("`collective`", "fit.nccl");
    }
}
