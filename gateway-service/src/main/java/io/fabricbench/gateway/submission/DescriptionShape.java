package io.fabricbench.gateway.submission;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares, for the OpenAPI document, what {@code describe --json} writes. */
@Schema(name = "Description")
record DescriptionShape(
        String name,
        @Nullable String description,
        List<String> tags,

        @Schema(description = "How many runs there are, which may be more than are described.")
        int totalRuns,

        List<DescribedRun> runs,
        List<Reference> references) {

    @Schema(description = "A figure from the file's `references`.")
    record Reference(
            String label,
            String metric,
            double value,
            @Nullable Long sizeBytes,
            @Nullable String source,
            @Nullable Boolean fitted,

            @Schema(description = "The indexes of the runs that it belongs beside.")
            List<Integer> runs) {}

    record DescribedRun(
            int index,
            @JsonProperty("case") @Nullable String caseName,
            Map<String, Object> parameters,
            long seed,

            @Schema(description = "The resolved system. Each leaf is `{value, unit, origin}`.")
            Map<String, Object> system,

            @Schema(description = "The resolved workload.") Map<String, Object> workload,
            @Nullable Topology topology,
            @Nullable DatatypeLayout datatype,
            @Nullable DatatypeLayout receiveDatatype,
            @Nullable Estimate estimate) {}

    @Schema(description = "One element of a workload's datatype, in bytes. Null if it has none.")
    record DatatypeLayout(
            long sizeBytes,
            long lowerBound,
            long extent,
            long trueLowerBound,
            long trueExtent,
            long blockCount,

            @Schema(
                    description =
                            "The first 4,096 blocks in the order of sending, each `[displacement, length]`, neighbours merged.")
            List<List<Long>> blocks) {}

    @Schema(description = "Null for a run that names a file too large to read without running it.")
    record Topology(long hosts, long switches, long links) {}

    @Schema(description = "Null where the topology is.")
    record Estimate(int points, long events, long memoryBytes) {}
}
