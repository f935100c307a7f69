package io.fabricbench.gateway.analysis;

import io.fabricbench.gateway.access.Caller;
import io.fabricbench.gateway.backend.Backend;
import io.fabricbench.gateway.experiment.Progress;
import io.fabricbench.protocol.v1.TaskKind;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/**
 * The routes that calibrations, diagnoses and validations share. In operation ids and summaries, the OpenAPI document
 * replaces the word "analysis" with the name of each kind.
 *
 * @param <V> what a client sees of one
 */
abstract class AnalysisController<V> {
    private final TaskKind kind;
    private final String route;
    private final Function<Analyses.Found, V> view;
    private final AnalysisSubmissions submissions;
    private final Analyses analyses;

    AnalysisController(
            TaskKind kind,
            String route,
            Function<Analyses.Found, V> view,
            AnalysisSubmissions submissions,
            Backend backend) {
        this.kind = kind;
        this.route = route;
        this.view = view;
        this.submissions = submissions;
        this.analyses = new Analyses(backend);
    }

    /** Each kind maps this itself, to describe its own request. */
    ResponseEntity<V> submit(InputStream body, @Nullable String key, Caller caller) throws IOException {
        String id = submissions.submit(kind, body, key, caller);
        return ResponseEntity.created(URI.create(route + "/" + id)).body(getAnalysis(id));
    }

    @GetMapping
    @Operation(summary = "List analyses, newest first")
    AnalysisSummary.AnalysisPage listAnalyses(
            @Parameter(description = "The id of a measurement that it was given.")
                    @RequestParam(required = false)
                    @Nullable
                    String measurement,
            @Parameter(schema = @Schema(implementation = Progress.class)) @RequestParam(required = false) @Nullable
                    String state,
            @RequestParam(required = false) @Nullable String owner,
            @Parameter(
                            description =
                                    "Each word must occur in the name or the profile's name, or start the id. Case is ignored.")
                    @RequestParam(required = false)
                    @Nullable
                    String text,
            @Parameter(description = "A page holds 1,000 at most.") @RequestParam(defaultValue = "50") int limit,
            @RequestParam(required = false) @Nullable String cursor) {
        return analyses.list(kind, measurement, state, owner, text, limit, cursor);
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get an analysis, with its progress or its result")
    V getAnalysis(@PathVariable String id) {
        return view.apply(analyses.get(kind, id));
    }

    @PostMapping(path = "/{id}/cancel", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(summary = "Cancel an analysis that is queued or running", description = "For the owner and admins.")
    V cancelAnalysis(@PathVariable String id, @AuthenticationPrincipal Caller caller) {
        return view.apply(analyses.cancel(kind, id, caller));
    }

    @PostMapping(path = "/{id}/retry", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(summary = "Queue an analysis that failed or was cancelled", description = "For the owner and admins.")
    V retryAnalysis(@PathVariable String id, @AuthenticationPrincipal Caller caller) {
        return view.apply(analyses.retry(kind, id, caller));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete an analysis", description = "For the owner and admins.")
    void deleteAnalysis(@PathVariable String id, @AuthenticationPrincipal Caller caller) {
        analyses.delete(kind, id, caller);
    }
}
