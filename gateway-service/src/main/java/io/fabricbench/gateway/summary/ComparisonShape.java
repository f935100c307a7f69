package io.fabricbench.gateway.summary;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(name = "Comparison")
record ComparisonShape(
        ComparedSide baseline,
        ComparedSide candidate,
        String metric,
        String unit,

        @Schema(description = "`higher` or `lower`; null if neither is.") @Nullable
        String better,

        @Schema(description = "Those that both sides have.") List<FacetsShape.MetricKey> metrics,
        double confidence,

        @Schema(description = "The keys of a point's `parameters`.")
        List<ComparedKey> keys,

        @Schema(description = "The key along which curves run and cross; null if no number varies.") @Nullable
        String x,

        List<ComparisonWarning> warnings,
        ComparisonSummary summary,

        @Schema(description = "The resolved parameters in which matched runs differ; the first 200.")
        List<Difference> differences,

        @Schema(description = "The first 200.") List<Crossover> crossovers,

        @Schema(description = "Curve by curve, and along `x`.")
        List<ComparedPoint> points,

        @Schema(description = "The `cursor` of the next page of points; null on the last.") @Nullable
        String next) {

    record ComparedSide(
            String id,

            @Schema(allowableValues = {"experiment", "measurement"})
            String kind,

            String name,

            @Schema(description = "The values kept, by whole path.")
            Map<String, List<String>> filters,

            List<String> modelVersions,
            int succeededRuns,
            int failedRuns,

            @Schema(description = "Queued, running or cancelled.")
            int unfinishedRuns,

            int unmatchedCount,

            @Schema(description = "The parameters of the first 200 points with no match.")
            List<Map<String, Object>> unmatched) {}

    record ComparedKey(
            String key,
            String unit,

            @Schema(
                    description = "`both` if points match on it; else the side that alone varies it.",
                    allowableValues = {"both", "baseline", "candidate"})
            String side) {}

    record ComparisonWarning(
            @Schema(
                    description =
                            "`nothing_matched`, `model_versions_differ`, `workloads_differ`, `failed_runs`, `unfinished_runs`,"
                                    + " `metric_missing` or `unmatched_points`. Later releases may add more.")
            String kind,

            String message) {}

    @Schema(description = "Counts over all pages.")
    record ComparisonSummary(
            int points,
            int better,
            int worse,
            int higher,
            int lower,
            int same,
            int withinNoise,

            @Schema(description = "Null unless every point has a ratio above 0.") @Nullable
            Double geometricMeanRatio,

            int crossovers,
            int differences) {}

    record Difference(
            String path,

            @Schema(description = "Its values, as an experiment writes them.")
            List<String> baseline,

            List<String> candidate,
            String meaning) {}

    record Crossover(
            @Schema(description = "Which curve.") Map<String, Object> parameters,

            @Schema(description = "The last `x` at which one side leads.")
            double from,

            @Schema(description = "The first at which the other does.")
            double to,

            @Schema(description = "Interpolated.") double estimate,

            @Schema(
                    description = "What the candidate is from there on.",
                    allowableValues = {"better", "worse", "higher", "lower"})
            String becomes) {}

    record ComparedPoint(
            @Schema(description = "Quantities are in bytes, Gb/s and µs.")
            Map<String, Object> parameters,

            ComparedFigure baseline,
            ComparedFigure candidate,

            @Schema(description = "Candidate ÷ baseline, of the means; null if only the baseline is 0.") @Nullable
            Double ratio,

            @Schema(description = "Its confidence interval, if both sides have repeats and it has bounds.") @Nullable
            Double ratioLow,

            @Nullable Double ratioHigh,

            @Schema(description = "Of Welch's t-test; null unless both sides have repeats.")
            @JsonProperty("p_value")
            @Nullable
            Double probability,

            @Schema(description = "Whether the difference is real; null unless both sides have repeats.") @Nullable
            Boolean significant,

            @Schema(allowableValues = {"better", "worse", "higher", "lower", "same", "within_noise"})
            String verdict) {}

    @Schema(description = "The repeats of one point. `run` and `point` are those of the first.")
    record ComparedFigure(double mean, double min, double max, int count, int run, int point) {}
}
