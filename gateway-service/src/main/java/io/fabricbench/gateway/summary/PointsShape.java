package io.fabricbench.gateway.summary;

import io.fabricbench.gateway.experiment.Progress;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(name = "Points")
record PointsShape(
        @Schema(description = "The rows that pass the filters.")
        int total,

        List<PointRow> items,

        @Schema(description = "The `cursor` of the next page; null on the last.") @Nullable
        String next) {

    record PointRow(
            int run,

            @Schema(description = "Its place among the run's points; null if the run has none.") @Nullable
            Integer point,

            Progress state,
            @Nullable String error,

            @Schema(description = "Its level in each facet.")
            Map<String, String> at,

            @Nullable String bottleneck,
            Map<String, Double> metrics) {}
}
