package io.fabricbench.gateway.experiment;

import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.v1.Experiment;
import io.fabricbench.protocol.v1.RunCounts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "An experiment and how far it is.")
public record ExperimentSummary(
        String id,
        String name,
        @Nullable String description,
        List<String> tags,
        String owner,
        Instant createdAt,

        @Schema(description = "Null while any run is queued or running.") @Nullable
        Instant finishedAt,

        Progress state,
        Counts runs) {

    @Schema(name = "RunCounts")
    public record Counts(
            int total,
            int queued,
            int running,
            int succeeded,
            int failed,
            int cancelled,

            @Schema(description = "Those among `succeeded` whose results were already stored.")
            int reused) {}

    public static ExperimentSummary of(Experiment experiment) {
        RunCounts runs = experiment.getRuns();
        return new ExperimentSummary(
                experiment.getId(),
                experiment.getName(),
                Backend.orNull(experiment.getDescription()),
                List.copyOf(experiment.getTagsList()),
                experiment.getOwner(),
                Backend.instant(experiment.getCreatedAt()),
                experiment.hasFinishedAt() ? Backend.instant(experiment.getFinishedAt()) : null,
                Progress.of(experiment.getState()),
                new Counts(
                        runs.getTotal(),
                        runs.getQueued(),
                        runs.getRunning(),
                        runs.getSucceeded(),
                        runs.getFailed(),
                        runs.getCancelled(),
                        runs.getReused()));
    }
}
