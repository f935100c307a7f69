package io.fabricbench.gateway.summary;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(name = "Series")
record SeriesShape(
        FacetsShape facets,

        @Schema(description = "Null until a run has points.") @Nullable
        Plot plot) {

    record Plot(
            String metric,

            @Schema(allowableValues = {"lines", "bars", "heatmap"})
            String chart,

            @Schema(description = "Null if there is a single point.") @Nullable
            String x,

            @Nullable String series,
            @Nullable String panels,

            @Schema(description = "`series`, and whatever else the filters leave several values of.")
            List<String> lineKeys,

            @Schema(description = "Those given, and the first level of each facet that found no place in the chart.")
            Map<String, List<String>> filters,

            @JsonProperty("x_levels") List<String> levels,

            @Schema(description = "Each line's level in each of `line_keys`.")
            List<Map<String, String>> lines,

            List<PlotPanel> data,

            @Schema(description = "Past 24, or 200 in a heat map.")
            int omittedLines,

            @Schema(description = "Past 12.") int omittedPanels,

            @Schema(description = "The point in view that is most worth explaining.") @Nullable
            PointAddress firstPoint) {}

    record PlotPanel(
            Map<String, String> at,
            @Schema(description = "For each of `lines`.") List<List<PlotMark>> marks) {}

    @Schema(description = "The repeats of one point. `run` and `point` are those of the first.")
    record PlotMark(int run, int point, String x, double mean, double min, double max, int count) {}

    record PointAddress(int run, int point) {}
}
