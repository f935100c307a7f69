package io.fabricbench.emulator.workload;

import io.fabricbench.emulator.run.FlowRows;
import io.fabricbench.emulator.run.Metric;
import io.fabricbench.emulator.run.RunFailure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The results of one point, as they are gathered. */
public final class Point {
    private final Map<String, Object> values = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    private @Nullable Supplier<FlowRows> flows;

    /** Offers a row for each flow. They take time to work out, so they are made only if they are asked for. */
    public void offerFlows(Supplier<FlowRows> rows) {
        flows = rows;
    }

    public Optional<FlowRows> flows() {
        return Optional.ofNullable(flows).map(Supplier::get);
    }

    public Point put(Metric metric, Object value) {
        values.put(metric.key(), value);
        return this;
    }

    public Point putIfAbsent(Metric metric, Object value) {
        values.putIfAbsent(metric.key(), value);
        return this;
    }

    /** Warns of something that happened while this point ran. The message says what to change. */
    public Point warn(String message) {
        warnings.add(message);
        return put(Results.WARNINGS, List.copyOf(warnings));
    }

    /** Reports the parts, in microseconds, that add up to a figure. */
    public Point putBreakdown(Metric figure, Map<String, Object> parts) {
        return put(Results.BREAKDOWN, parts).put(Results.BREAKDOWN_OF, figure.key());
    }

    /** Takes one result from another point. */
    public Point putFrom(Point other, Metric metric) {
        return put(metric, Objects.requireNonNull(other.values.get(metric.key())));
    }

    /** Reports some messages of one size, moved in some time. */
    public void putRate(long sizeBytes, double messages, double elapsedPs) {
        if (elapsedPs <= 0) {
            throw new RunFailure(
                    "The transfer took no time, so it has no bandwidth. Within a node that is so unless the profile gives system.host a copy_rate.");
        }
        put(Results.BANDWIDTH, sizeBytes * messages / elapsedPs * 1e6);
        put(Results.MESSAGE_RATE, messages / elapsedPs * 1e12);
    }

    public OptionalDouble find(Metric metric) {
        return values.get(metric.key()) instanceof Double value ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    /** The results in the order of their declarations. */
    public Map<String, Object> toMap() {
        Map<String, Object> ordered = new LinkedHashMap<>();
        for (Metric metric : Results.ALL) {
            Object value = values.get(metric.key());
            if (value != null) {
                ordered.put(metric.key(), value);
            }
        }
        return ordered;
    }
}
