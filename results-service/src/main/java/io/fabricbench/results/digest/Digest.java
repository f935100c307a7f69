package io.fabricbench.results.digest;

import io.fabricbench.experiment.json.Json;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of {@code outcome_digests}, made from an outcome's JSON. */
final class Digest {
    private final List<@Nullable Object> sizes = new ArrayList<>();
    private final List<@Nullable Object> jobs = new ArrayList<>();
    private final List<String> bottlenecks = new ArrayList<>();
    private final Map<String, double[]> columns = new LinkedHashMap<>();
    private final int points;

    /** An outcome that is no list of points, as a calibration's is not, has an empty digest. */
    Digest(String resultJson) {
        List<Map<String, Object>> all = resultJson.startsWith("[{") ? Json.mappings(Json.read(resultJson)) : List.of();
        points = all.size();
        all.forEach(this::add);
    }

    String outline() {
        return new Outline(sizes, jobs, List.copyOf(columns.keySet())).json();
    }

    String bottlenecks() {
        return String.join(",", bottlenecks);
    }

    byte[] figures() {
        ByteBuffer figures = ByteBuffer.allocate(columns.size() * points * Double.BYTES);
        columns.values().forEach(figures.asDoubleBuffer()::put);
        return figures.array();
    }

    private void add(Map<String, Object> point) {
        point.forEach((key, value) -> {
            if (value instanceof Map<?, ?> parts) {
                parts.forEach((part, figure) -> addFigure(key + "." + part, figure));
            } else if (!key.equals(Outline.SIZE)) {
                addFigure(key, value);
            }
        });
        sizes.add(point.get(Outline.SIZE));
        jobs.add(point.get(Outline.JOB));
        bottlenecks.add(Objects.toString(point.get("bottleneck"), ""));
    }

    private void addFigure(String metric, @Nullable Object figure) {
        if (figure instanceof Number number) {
            columns.computeIfAbsent(metric, key -> blank())[sizes.size()] = number.doubleValue();
        }
    }

    private double[] blank() {
        double[] column = new double[points];
        Arrays.fill(column, Double.NaN);
        return column;
    }
}
