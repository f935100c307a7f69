package io.fabricbench.emulator.workload.osu;

import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.fabricbench.emulator.TestPoint;
import io.fabricbench.emulator.TestRun;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeBenchmarkTest {
    private static final int MIB = 1 << 20;

    private static TestRun run(String kind, int nodes, int ranksPerNode, int size) {
        return TestRun.of(kind, "nodes", nodes, "ranks_per_node", ranksPerNode, "sizes", List.of(size));
    }

    private static double latency(TestRun run) {
        return run.point().number("latency_us");
    }

    @Test
    void everyRankSendsToItsNeighbours() {
        run("imb_sendrecv", 3, 2, 1000)
                .set("workload.iterations", 2)
                .verified()
                .point()
                .assertIntact(2 * 6 * 1000);
        run("imb_exchange", 3, 2, 1000)
                .set("workload.iterations", 2)
                .verified()
                .point()
                .assertIntact(2 * 12 * 1000);
        run("imb_exchange", 2, 1, MIB)
                .set("workload.iterations", 1)
                .verified()
                .point()
                .assertIntact(4 * MIB);
    }

    @Test
    void aLinkCarriesOneMessageOfSendrecvAndTwoOfExchange() {
        double oneWayUs = latency(run("osu_latency", 2, 1, MIB));
        TestPoint sendrecv = run("imb_sendrecv", 4, 1, MIB).point();
        TestPoint exchange = run("imb_exchange", 4, 1, MIB).point();

        assertThat(sendrecv.number("latency_us")).isCloseTo(oneWayUs, withinPercentage(3));
        assertThat(exchange.number("latency_us")).isCloseTo(2 * oneWayUs, withinPercentage(3));
        assertThat(sendrecv.number("bandwidth_mb_s")).isCloseTo(2 * MIB / oneWayUs, withinPercentage(3));
        assertThat(exchange.number("bandwidth_mb_s")).isCloseTo(2 * MIB / oneWayUs, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"imb_sendrecv, 5", "imb_exchange, 5", "osu_multi_lat, 0"})
    void anExchangeCostsWhatARoundOfACollectiveDoes(String kind, double moreUs) {
        double without = latency(run(kind, 4, 1, 8));

        assertThat(latency(run(kind, 4, 1, 8).system("mpi.collective_round_time", 5 * US)))
                .isCloseTo(without + moreUs, within(0.01));
    }

    @Test
    void pairsOfMultiLatMatchAPingPongUntilTheyFillTheLink() {
        assertThat(latency(run("osu_multi_lat", 2, 4, 8).system("fabric.link.latency", US)))
                .isCloseTo(latency(run("osu_latency", 2, 1, 8).system("fabric.link.latency", US)), withinPercentage(5));
        // Four pairs share a link. They take between twice as long, if they use both directions at once, and four
        // times.
        assertThat(latency(run("osu_multi_lat", 2, 4, MIB)) / latency(run("osu_latency", 2, 1, MIB)))
                .isBetween(1.9, 4.1);
        assertThat(run("osu_multi_lat", 3, 1, 8).problems())
                .singleElement()
                .asString()
                .contains("an even number of ranks");
    }

    @Test
    void theDefaultIterationsGiveTheSteadyPaceOfARing() {
        TestRun ring = run("imb_sendrecv", 2, 8, 64).onRealHosts();

        assertThat(latency(ring)).isCloseTo(latency(ring.set("workload.iterations", 300)), withinPercentage(5));
    }
}
