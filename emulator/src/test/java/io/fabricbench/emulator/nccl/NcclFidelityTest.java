package io.fabricbench.emulator.nccl;

import static io.fabricbench.emulator.TestRun.US;
import static io.fabricbench.emulator.nccl.GpuRuns.KIB;
import static io.fabricbench.emulator.nccl.GpuRuns.MIB;
import static io.fabricbench.emulator.nccl.GpuRuns.inPackets;
import static io.fabricbench.emulator.nccl.GpuRuns.micros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches against single slices in packets, and real bytes. */
class NcclFidelityTest {
    private static TestRun run(String collective, String algorithm, String protocol, long sizeBytes, int nodes) {
        return GpuRuns.of(collective, sizeBytes, nodes)
                .system("nccl.algorithm", algorithm, "nccl.protocol", protocol, "fabric.switch.reduction", true);
    }

    @ParameterizedTest
    @CsvSource({
        "all_reduce, ring, ll, 1, 6",
        "all_reduce, ring, ll, 1024, 3",
        "all_reduce, ring, ll128, 4096, 5",
        "all_reduce, ring, simple, 32768, 3",
        "all_gather, ring, simple, 8192, 5",
        "all_reduce, tree, ll, 2048, 5",
        "all_reduce, tree, ll128, 32768, 5",
        "all_reduce, nvls_tree, simple, 65536, 3",
        "all_reduce, collnet, simple, 32768, 3",
        "broadcast, ring, simple, 65536, 3",
        "alltoall, auto, auto, 8192, 3",
        "sendrecv, auto, auto, 16384, 3"
    })
    void batchesAgreeWithSingleSlices(String collective, String algorithm, String protocol, long kibibytes, int nodes) {
        TestRun run = run(collective, algorithm, protocol, kibibytes * KIB, nodes);
        assertThat(micros(run)).isCloseTo(inPackets(run).number("latency_us"), withinPercentage(10));
    }

    @Test
    void markersAmidBatchesDrawNoWarning() {
        assertThat(run("all_reduce", "tree", "ll128", 16 * MIB, 8)
                        .system("gpu.count", 8, "adapter.rails", 8)
                        .point()
                        .values())
                .doesNotContainKey("warnings");
    }

    @Test
    void bothHoldALongCableToItsSlots() {
        TestRun run = run("broadcast", "ring", "simple", 64 * MIB, 2)
                .system("nccl.channels", 1, "fabric.link.latency", 100 * US, "fabric.switch.buffer", 64 * MIB);
        // Eight slots of 512 KiB go in each round trip, which is over four cables.
        double roundTripsMicros = 64 / 4 * 400;
        assertThat(micros(run)).isCloseTo(roundTripsMicros, withinPercentage(10));
        assertThat(inPackets(run).number("latency_us")).isCloseTo(roundTripsMicros, withinPercentage(10));
    }

    @ParameterizedTest
    @CsvSource({
        "all_reduce, ring, 3, 3",
        "all_reduce, ring, 1, 4",
        "all_reduce, tree, 5, 3",
        "all_reduce, tree, 6, 1",
        "all_reduce, nvls, 1, 3",
        "all_reduce, nvls, 3, 4",
        "all_reduce, nvls_tree, 3, 2",
        "all_reduce, collnet, 3, 4",
        "all_gather, ring, 3, 2",
        "all_gather, ring, 1, 4",
        "broadcast, ring, 3, 2",
        "alltoall, auto, 3, 2",
        "sendrecv, auto, 2, 2"
    })
    void realBytesArriveAndTakeTheSameTime(String collective, String algorithm, int nodes, int ranksPerNode) {
        long sizeBytes = 300_006;
        TestRun run = run(collective, algorithm, "auto", sizeBytes, nodes).set("workload.ranks_per_node", ranksPerNode);
        double unverified = inPackets(run).number("latency_us");
        TestPoint point = inPackets(run.verified()).assertIntact(sizeBytes * nodes * ranksPerNode);
        assertThat(point.number("latency_us")).isEqualTo(unverified);
    }

    @Test
    void aReduceScatterLeavesEachRankItsBlockAfterSeveralLoops() {
        for (int nodes : List.of(1, 2)) {
            TestRun run = run("reduce_scatter", "ring", "ll", MIB, nodes).system("nccl.channels", 2);
            inPackets(run.verified()).assertIntact(MIB);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rc", "selective", "sockets", "connectionless", "elan"})
    void everyTransportCarriesIt(String transport) {
        TestRun run = GpuRuns.allReduce("auto", 256 * KIB, 3).system("transport.kind", transport);
        inPackets(run.verified()).assertIntact(12 * 256 * KIB);
    }

    @Test
    void lostPacketsChangeNoByte() {
        TestPoint point = inPackets(
                GpuRuns.allReduce("ring", MIB, 3).fault("loss", "rate", 0.01).verified());
        assertThat(point.assertIntact(12 * MIB).count("packets_resent")).isPositive();
    }
}
