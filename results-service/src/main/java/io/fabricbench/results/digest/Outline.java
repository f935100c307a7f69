package io.fabricbench.results.digest;

import static java.util.Objects.requireNonNull;

import io.fabricbench.experiment.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run's points are, without their figures.
 *
 * @param sizes one for each point, as are {@code jobs}; null where it has none
 * @param metrics the keys of the numbers that any point has, a mapping's entries named with a dot
 */
public record Outline(List<@Nullable Object> sizes, List<@Nullable Object> jobs, List<String> metrics) {
    public static final String SIZE = "size_bytes";
    public static final String JOB = "job";
    public static final Outline EMPTY = new Outline(List.of(), List.of(), List.of());

    public int points() {
        return sizes.size();
    }

    String json() {
        return Json.text(List.of(sizes, jobs, metrics));
    }

    static Outline read(String json) {
        List<?> parts = (List<?>) requireNonNull(Json.read(json));
        return new Outline(
                new ArrayList<@Nullable Object>((List<?>) parts.get(0)),
                new ArrayList<@Nullable Object>((List<?>) parts.get(1)),
                ((List<?>) parts.get(2)).stream().map(String::valueOf).toList());
    }
}
