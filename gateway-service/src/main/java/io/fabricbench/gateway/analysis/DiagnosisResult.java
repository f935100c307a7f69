package io.fabricbench.gateway.analysis;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares, for the OpenAPI document, what {@code diagnose --json} writes. */
@Schema(description = "The verdict and its causes. Null until the diagnosis has succeeded.")
record DiagnosisResult(
        boolean healthy,

        @Schema(description = "The verdict, in a sentence or two.")
        String summary,

        @Schema(description = "What was left out or assumed.")
        List<String> notes,

        @Schema(description = "What else stands out, such as a figure above line rate.")
        List<String> findings,

        @Schema(description = "The figures on which the verdict rests.")
        List<DiagnosisFigure> figures,

        List<DiagnosisCurve> curves,

        @Schema(description = "In order of fit. Empty when healthy.")
        List<DiagnosisCause> causes,

        @Schema(description = "What to measure next, to decide between causes or to complete the verdict.") @Nullable
        String nextMeasurement) {
    record DiagnosisFigure(
            @JsonUnwrapped CurveHeading heading,

            @Schema(description = "`latency` or `bandwidth`.")
            String kind,

            long sizeBytes,
            double measured,
            double expected,

            @Schema(description = "`healthy`, `slow`, `fast` or `impossible`.")
            String state) {}

    record DiagnosisCurve(@JsonUnwrapped CurveHeading heading, List<DiagnosisPoint> points) {}

    record DiagnosisPoint(long sizeBytes, double measured, double expected) {}

    record DiagnosisCause(
            @Schema(description = "Such as `pcie_width` or `slow_cable`. Later releases add kinds.")
            String kind,

            String message,

            @Schema(description = "The overrides that emulate it, by path.")
            Map<String, String> set,

            double errorPercent,

            @Schema(description = "Whether it reproduces the figures. The others are listed for comparison.")
            boolean explains,

            @Schema(description = "Where it does not, the figure that it misses.") @Nullable
            String misfit,

            @Schema(description = "How to confirm it on the cluster.")
            String confirm,

            @Schema(
                    description =
                            "For the first cause that explains, its value at each point of each curve; else empty.")
            List<List<Double>> curves) {}
}
