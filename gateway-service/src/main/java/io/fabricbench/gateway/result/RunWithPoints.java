package io.fabricbench.gateway.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.results.RunResult;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.gateway.experiment.Progress;
import io.fabricbench.protocol.v1.Run;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(name = "Run")
record RunWithPoints(
        int index,
        @JsonProperty("case") @Nullable String caseName,

        @Schema(description = "What its case and the sweep set, by path. Quantities are in bytes, Gb/s and µs.")
        Map<String, Object> parameters,

        long seed,
        Progress state,

        @Schema(description = "The cause, if it failed.") @Nullable
        String error,

        @Nullable String modelVersion,

        @Schema(description = "Empty until it succeeds. `GET /result-metrics` explains the keys.") @JsonRawValue
        String points) {

    static final String NO_POINTS = "[]";

    static RunWithPoints of(Run run, String pointsJson) {
        RunLabel label = RunLabel.read(run.getLabelJson());
        return new RunWithPoints(
                run.getIndex(),
                label.caseName(),
                label.parameters(),
                label.seed(),
                Progress.of(run.getState()),
                Backend.orNull(run.getError()),
                Backend.orNull(run.getModelVersion()),
                pointsJson);
    }

    RunResult parsed() {
        return new RunResult(
                index, caseName, parameters, seed, state.word(), error, modelVersion, Json.mappings(Json.read(points)));
    }
}
