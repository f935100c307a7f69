package io.fabricbench.gateway.analysis;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Declares, for the OpenAPI document, the fields that name a curve in a result. */
record CurveHeading(
        String benchmark,

        @Schema(description = "Null where the measurement did not say.") @Nullable
        Integer nodes,

        @Nullable Integer ranksPerNode,
        @Schema(description = "`us` or `MB/s`.") String unit,

        @Schema(description = "The `kind` of the workload that emulates the benchmark.") @Nullable
        String workload) {}
