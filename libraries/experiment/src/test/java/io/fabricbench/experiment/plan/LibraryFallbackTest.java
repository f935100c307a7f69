package io.fabricbench.experiment.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.range.FigureRange;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Open MPI posts all of a 1 KiB alltoall's messages at once, which on 4,096 ranks takes 16 GiB. Pairwise takes 6.3. */
class LibraryFallbackTest {
    private static final Map<String, String> SAVED = Map.of(
            "derived", "base: ib-edr",
            "named", "{base: ib-edr, specification: {mpi: {library: open_mpi_4_0}}}",
            "on-named", "base: named");

    private static Plan plan(String system, long gibibytes) {
        PlanLimits limits =
                new PlanLimits(DocumentLimits.DEFAULT, 10, new Limits(Limits.DEFAULT.events(), gibibytes << 30));
        return new Planner(
                        Model.EMULATOR,
                        limits,
                        new LocalFiles(Path.of("")),
                        name -> Optional.ofNullable(SAVED.get(name)))
                .plan("""
                        system: {%s}
                        workload: {kind: osu_alltoall, ranks_per_node: 32, sizes: 1KiB}
                        sweep: {workload.nodes: [4, 128]}
                        """.formatted(system), List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"profile: ib-edr", "profile: derived"})
    void onlyTheRunThatPassesTheLimitTakesGeneric(String system) {
        Plan plan = plan(system, 8);

        assertThat(plan.run(0).canonicalJson()).contains("\"library\":\"open_mpi_4_0\"");
        assertThat(plan.warnings(0)).isEmpty();
        assertThat(plan.run(1).canonicalJson()).contains("\"library\":\"generic\"");
        assertThat(plan.warnings(1))
                .singleElement()
                .asString()
                .contains("system.mpi.library", "`generic`", "the limit is 8,192 MiB");
    }

    @Test
    void thatRunHasNoRange() {
        List<Map<String, Object>> points =
                Model.EMULATOR.withRanges(plan("profile: ib-edr", 8).run(1).data(), List.of(Map.of("latency_us", 1.0)));

        assertThat(points.get(0).get(FigureRange.NOTE)).asString().startsWith("No range: `system.mpi.library`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "profile: ib-edr, mpi: {library: open_mpi_4_0}",
                "profile: ib-edr, mpi: {collectives: {alltoall: linear}}",
                "profile: named",
                "profile: on-named"
            })
    void whatTheUserNamedIsRefusedAndNeverReplaced(String system) {
        assertThatThrownBy(() -> plan(system, 8)).isInstanceOf(BadInput.class).hasMessageContaining("of memory");
    }

    @Test
    void aRunThatIsTooLargeEitherWayIsRefused() {
        assertThatThrownBy(() -> plan("profile: ib-edr", 4))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("the limit is 4,096 MiB");
    }
}
