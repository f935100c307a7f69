package io.fabricbench.gateway.analysis;

import io.fabricbench.gateway.access.Caller;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.protocol.v1.TaskKind;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes of diagnoses. */
@RestController
@RequestMapping(DiagnosisController.ROUTE)
@Tag(name = "diagnoses")
final class DiagnosisController extends AnalysisController<DiagnosisView> {
    static final String ROUTE = "/api/v1/diagnoses";

    DiagnosisController(AnalysisSubmissions submissions, Backend backend) {
        super(TaskKind.TASK_KIND_DIAGNOSIS, ROUTE, DiagnosisView::of, submissions, backend);
    }

    @PostMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Compare measurements with a profile, and rank the causes of a shortfall",
            description = "Queues it for a worker, with copies of the measurements and the profile.")
    @RequestBody(
            required = true,
            content =
                    @Content(mediaType = "application/json", schema = @Schema(implementation = DiagnosisRequest.class)))
    ResponseEntity<DiagnosisView> submitDiagnosis(
            InputStream body,
            @Parameter(description = "A repeat of the key gives the same diagnosis; with another body, 422.")
                    @RequestHeader(name = "Idempotency-Key", required = false)
                    @Nullable
                    String key,
            @AuthenticationPrincipal Caller caller)
            throws IOException {
        return submit(body, key, caller);
    }
}
