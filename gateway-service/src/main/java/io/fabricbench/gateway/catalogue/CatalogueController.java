package io.fabricbench.gateway.catalogue;

import io.fabricbench.emulator.Emulator;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.report.ExperimentSchema;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "catalogue")
final class CatalogueController {

    record ExampleList(List<Examples.Example> items) {}

    record ResultMetricList(List<ResultMetric> items) {}

    record ResultMetric(
            String key,

            @Schema(description = "Empty for counts and names.")
            String unit,

            String meaning) {}

    private final Examples examples;

    CatalogueController(Examples examples) {
        this.examples = examples;
    }

    @GetMapping("/examples")
    @Operation(summary = "List the example experiments")
    ExampleList listExamples() {
        return new ExampleList(examples.all());
    }

    @GetMapping("/result-metrics")
    @Operation(summary = "List every key that a point may have, with its unit and meaning")
    ResultMetricList listResultMetrics() {
        return new ResultMetricList(Emulator.METRICS.stream()
                .map(metric -> new ResultMetric(metric.key(), metric.unit(), metric.meaning()))
                .toList());
    }

    @GetMapping("/schema")
    @Operation(summary = "Get the JSON Schema of an experiment file")
    Map<String, Object> getSchema() {
        return ExperimentSchema.of(Model.EMULATOR);
    }

    @GetMapping(path = "/openapi.json", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(summary = "Get this document")
    @ApiResponse(responseCode = "200", description = "OK", content = @Content(schema = @Schema(type = "object")))
    Resource getOpenApi() {
        return new ClassPathResource("fabricbench/openapi.json");
    }
}
