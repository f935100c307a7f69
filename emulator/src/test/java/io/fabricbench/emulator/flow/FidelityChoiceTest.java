package io.fabricbench.emulator.flow;

import static io.fabricbench.emulator.flow.FlowModelTest.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.TestRun;
import io.fabricbench.emulator.run.Fidelity;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.RunControl;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which model a run gets, and the estimates that decide it. */
class FidelityChoiceTest {
    static Stream<TestRun> runsThatNeedPackets() {
        return Stream.of(
                terabyte().fault("loss", "rate", 1e-9),
                terabyte().fault("corruption", "rate", 1e-9),
                terabyte().verified(),
                terabyte().system("transport.kind", "sockets"),
                terabyte().system("transport.kind", "connectionless"),
                terabyte().system("fabric.routing", "spray"));
    }

    private static TestRun terabyte() {
        return TestRun.of("flows", "pattern", "permutation", "nodes", 64, "size", 1L << 34);
    }

    @ParameterizedTest
    @MethodSource("runsThatNeedPackets")
    void whatOnlyPacketsShowIsRefusedAndAutoTakesPackets(TestRun run) {
        assertThat(run.set("fidelity", "flow").problems()).singleElement().satisfies(error -> {
            assertThat(error.path()).isEqualTo("fidelity");
            assertThat(error.message()).endsWith("set fidelity to packet or auto");
        });
        Outline outline = run.set("fidelity", "auto").outline();
        assertThat(outline.fidelity()).isEqualTo(Fidelity.PACKET);
        assertThat(outline.flowSeconds()).isNull();
    }

    @Test
    void autoTakesFlowsOnlyForALongRun() {
        assertThat(terabyte().set("fidelity", "auto").point().text("fidelity")).isEqualTo("flow");
        assertThat(TestRun.flow(0, 1, MIB).set("fidelity", "auto").point().text("fidelity"))
                .isEqualTo("packet");
    }

    @Test
    void autoTakesAffordablePacketsWhereFlowsAreKnownToBeOff() {
        TestRun run = terabyte().set("workload.size", 1L << 29).set("fidelity", "auto");

        assertThat(run.outline().packetSeconds()).isBetween(10.0, 30.0);
        assertThat(run.outline().fidelity()).isEqualTo(Fidelity.FLOW);
        assertThat(run.system("fabric.deadlock_avoidance", false).outline().fidelity())
                .isEqualTo(Fidelity.PACKET);
    }

    /** The packets would take many seconds, so the run is cancelled when it starts again. */
    @Test
    void autoRunsAgainWithAffordablePacketsIfTheFlowModelWarns() {
        TestRun run = terabyte()
                .set("workload.size", 1L << 29)
                .set("workload.pattern", "incast")
                .set("fidelity", "auto");
        int[] starts = {0};
        RunControl stopsAtSecondStart = new RunControl(1, Limits.DEFAULT, fraction -> {
            if (fraction == 0 && ++starts[0] == 2) {
                throw new CancellationException();
            }
        });

        assertThat(run.point().text("fidelity")).isEqualTo("flow");
        assertThatThrownBy(() ->
                        run.system("transport.congestion_control", "dcqcn").points(stopsAtSecondStart))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void theEstimateCountsThePathsThatAFlowIsSpreadOver() {
        TestRun run = TestRun.of("osu_alltoall", MIB, "nodes", 36)
                .topology("torus", "dimensions", List.of(6, 6))
                .system("transport.kind", "selective");
        double onePath = Objects.requireNonNull(run.outline().flowSeconds());

        assertThat(run.system("fabric.routing", "adaptive", "fabric.routes", 8)
                        .outline()
                        .flowSeconds())
                .isBetween(3 * onePath, 8 * onePath);
    }

    @Test
    void aRefusalForSizeSuggestsFlowsIfTheyWouldFit() {
        TestRun run = terabyte().set("workload.nodes", 16_384);

        assertThat(run.problems()).singleElement().asString().contains("set fidelity to flow");
        assertThat(run.fault("loss", "rate", 1e-9).problems())
                .singleElement()
                .asString()
                .doesNotContain("fidelity");
    }
}
