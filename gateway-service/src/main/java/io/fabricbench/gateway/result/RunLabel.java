package io.fabricbench.gateway.result;

import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.plan.PlannedRun;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a run is shown. The scheduler stores its JSON, so keys may be added but never changed. */
public record RunLabel(@Nullable String caseName, Map<String, Object> parameters, long seed) {

    public static RunLabel of(PlannedRun run) {
        return new RunLabel(run.caseName(), run.parameters(), run.seed());
    }

    static RunLabel read(String json) {
        Map<String, Object> label = Json.mapping(Json.read(json));
        return new RunLabel(
                (String) label.get("case"),
                Json.mapping(label.get("parameters")),
                ((Number) Objects.requireNonNull(label.get("seed"))).longValue());
    }

    public String json() {
        Map<String, @Nullable Object> label = new LinkedHashMap<>();
        label.put("case", caseName);
        label.put("parameters", parameters);
        label.put("seed", seed);
        return Json.text(label);
    }
}
