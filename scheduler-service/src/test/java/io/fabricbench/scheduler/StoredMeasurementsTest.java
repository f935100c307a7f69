package io.fabricbench.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbench.protocol.v1.ExperimentServiceGrpc.ExperimentServiceBlockingStub;
import io.fabricbench.protocol.v1.GetMeasurementRequest;
import io.fabricbench.protocol.v1.GetProfileRequest;
import io.fabricbench.protocol.v1.GetProfileResponse;
import io.fabricbench.protocol.v1.ListExperimentsRequest;
import io.fabricbench.protocol.v1.ListMeasurementsRequest;
import io.fabricbench.protocol.v1.ListRunsRequest;
import io.fabricbench.protocol.v1.MeasurementContent;
import io.fabricbench.protocol.v1.MeasurementInfo;
import io.fabricbench.protocol.v1.MeasurementRow;
import io.fabricbench.protocol.v1.MeasurementServiceGrpc.MeasurementServiceBlockingStub;
import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.TaskKind;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What release 0.2.0 added to the stored data opens whole. Its dump is of a real {@code serve}. */
class StoredMeasurementsTest {
    private static Restored restored;

    @BeforeAll
    static void openTheDump() throws IOException {
        restored = new Restored(
                "0.2.0",
                database ->
                        assertThat(database.count("results.measurement_rows")).isEqualTo(5));
    }

    @AfterAll
    static void stop() {
        restored.close();
    }

    @Test
    void showsAMeasurementWhole() {
        MeasurementServiceBlockingStub measurements = restored.results.measurements();
        MeasurementInfo listed = measurements
                .listMeasurements(ListMeasurementsRequest.getDefaultInstance())
                .getMeasurements(0);
        MeasurementContent content = measurements
                .getMeasurement(GetMeasurementRequest.newBuilder()
                        .setId(listed.getId())
                        .setWithText(true)
                        .build())
                .getContent();

        assertThat(listed.getName()).isEqualTo("Größe");
        assertThat(content.getRowsList())
                .extracting(
                        MeasurementRow::getBenchmark,
                        MeasurementRow::hasNodes,
                        MeasurementRow::getSizeBytes,
                        MeasurementRow::getValue)
                .startsWith(tuple("osu_latency", true, 1L, 1.61))
                .endsWith(tuple("osu_allreduce", false, 8L, 5.2));
        assertThat(content.getNotesList()).singleElement().asString().contains("how many ranks");
        assertThat(content.getText()).startsWith("# OSU MPI Latency Test");
    }

    @Test
    void keepsAProfileWithItsDeletedBaseAndItsFile() {
        GetProfileResponse saved = restored.results
                .profiles()
                .getProfile(GetProfileRequest.newBuilder().setName("RACK_4").build());

        assertThat(saved.getProfile().getOwner()).isEqualTo("local");
        assertThat(saved.getTextsList()).hasSize(2).startsWith("base: cabled");
        assertThat(restored.results.get(saved.getTexts(1).replaceAll("(?s).*(sha256:\\w+).*", "$1")))
                .asString(UTF_8)
                .startsWith("switch s0");
    }

    @ParameterizedTest
    @CsvSource({
        "TASK_KIND_RUN, latency_us",
        "TASK_KIND_CALIBRATION, median_error_percent",
        "TASK_KIND_DIAGNOSIS, healthy"
    })
    void showsTheResultOfEachKindOfTask(TaskKind kind, String field) {
        ExperimentServiceBlockingStub experiments = restored.scheduler.experiments();
        String id = experiments
                .listExperiments(
                        ListExperimentsRequest.newBuilder().setKind(kind).build())
                .getExperiments(0)
                .getId();
        List<Run> tasks = experiments
                .listRuns(ListRunsRequest.newBuilder()
                        .setExperimentId(id)
                        .setKind(kind)
                        .build())
                .getRunsList();

        assertThat(restored.results.resultsOf(tasks)).singleElement().asString().contains(field);
    }
}
