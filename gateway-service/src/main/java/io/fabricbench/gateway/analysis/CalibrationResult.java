package io.fabricbench.gateway.analysis;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares, for the OpenAPI document, what a calibration writes. */
@Schema(description = "A fitted profile and its errors. Null until the calibration has succeeded.")
record CalibrationResult(
        @Schema(description = "The name of the profile that it started from.")
        String base,

        @Schema(description = "The new profile's file, for `PUT /profiles/{name}`.")
        String profile,

        List<String> notes,
        List<CalibrationCurve> curves,
        List<CalibrationParameter> parameters) {
    record CalibrationCurve(
            @JsonUnwrapped CurveHeading heading,

            @Schema(description = "Whether the fit saw it; otherwise it is a prediction.")
            boolean fitted,

            double medianErrorPercent,
            double p90ErrorPercent,

            @Schema(description = "The median error before calibration.")
            double baseMedianErrorPercent,

            List<CalibrationPoint> points) {}

    record CalibrationPoint(
            long sizeBytes,
            double measured,

            @Schema(description = "What the profile gave before calibration.")
            double base,

            @Schema(description = "What the new profile gives.")
            double model,

            double errorPercent,

            @Schema(description = "It was kept from the fit, and counts in the errors all the same.")
            boolean outlier) {}

    record CalibrationParameter(
            String path,

            @Schema(description = "Its value before, as a profile writes it; null where none was given.") @Nullable
            String base,

            @Nullable String value,

            @Schema(
                    description =
                            "`fitted`, `at_bound` (of its plausible range), or `undetermined` (it keeps its value).")
            String state,

            @Schema(description = "For an undetermined one, a benchmark that would determine it.") @Nullable
            String needs) {}
}
