package io.fabricbench.results.sweep;

import static java.util.Objects.requireNonNull;

import io.fabricbench.experiment.json.Json;
import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.State;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run as its label and its state give it.
 *
 * @param hash where its points are; empty unless it succeeded
 */
public record SweptRun(
        int index,
        @Nullable String caseName,
        Map<String, Object> parameters,
        long seed,
        State state,
        String error,
        String modelVersion,
        String hash) {
    public static SweptRun of(Run run) {
        Map<String, Object> label = Json.mapping(Json.read(run.getLabelJson()));
        return new SweptRun(
                run.getIndex(),
                (String) label.get("case"),
                Json.mapping(label.get("parameters")),
                ((Number) requireNonNull(label.get("seed"))).longValue(),
                run.getState(),
                run.getError(),
                run.getModelVersion(),
                run.getOutcomeHash());
    }

    public boolean failed() {
        return state == State.STATE_FAILED;
    }

    public String stateWord() {
        return state.name().substring("STATE_".length()).toLowerCase(Locale.ROOT);
    }
}
