package io.fabricbench.gateway.summary;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;

@Schema(name = "Facets")
record FacetsShape(
        @Schema(description = "What takes several values: `case`, each swept path, `job`, `size_bytes` and `seed`.")
        List<Facet> dimensions,

        @Schema(description = "The numbers that points have, the headline first.")
        List<MetricKey> metrics,

        @Schema(description = "Those that gave its results: several, if it was finished or retried after an upgrade.")
        List<String> modelVersions,

        @Schema(description = "How many distinct causes the failed runs have.")
        int failureCauseCount,

        @Schema(description = "The ten commonest.") List<FailureCause> failureCauses) {

    record Facet(
            String key,

            @Schema(description = "If so its levels ascend, and else they are in sweep order.")
            boolean numeric,

            @Schema(description = "Whether it tells apart the points of one run.")
            boolean withinRun,

            @Schema(description = "Whether it is among the fewest facets that tell the runs apart.")
            boolean namesRuns,

            List<FacetLevel> levels) {}

    record FacetLevel(
            @Schema(description = "How filters and the other replies name it.")
            String id,

            @Schema(description = "Quantities are in bytes, Gb/s and µs.")
            Object value) {}

    record MetricKey(
            @Schema(description = "A mapping's entry is named with a dot.")
            String key,

            @Schema(description = "Whether workloads set out to measure it.")
            boolean main) {}

    record FailureCause(
            String error,

            @Schema(description = "How many runs failed of it.")
            int runs,

            @Schema(description = "The first of them.") int run,

            @Schema(description = "That run's level in each facet.")
            Map<String, String> at) {}
}
