package io.fabricbench.experiment.range;

import io.fabricbench.experiment.json.Fields;
import io.fabricbench.experiment.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a profile states under {@code fit}, with the system that was fitted.
 *
 * @param errorPercent by {@link RunKind#key}, the error that four in five of the fitted rows are within
 * @param builtIn a built-in profile was fitted to a cluster other than its user's
 * @param sharedMemory whether any cost of messages within a node was fitted, which takes runs with several ranks a node
 * @param system the resolved values that were fitted, which a run or a derived profile may since have changed
 */
public record ProfileFit(
        Map<String, Double> errorPercent, boolean builtIn, boolean sharedMemory, Map<String, Object> system) {
    /** A number may change by this factor, either way, and still describe a similar cluster. */
    private static final double NEAR = 2;

    /**
     * How the same hardware is cabled and routed, with the adapter's setting that adaptive routing needs. Two nodes cannot
     * show these, so a fit does not depend on them.
     */
    private static final Pattern LAYOUT = Pattern.compile(
            "system\\.(adapter\\.out_of_order|fabric\\.(topology\\..*|routing|routes|rail_layout|reroute_delay|deadlock_avoidance|virtual_lanes|switch\\.radix))");

    /** Keys that take no part in an emulation. */
    private static final Pattern INERT = Pattern.compile("system\\.(profile|network|prices|power)(\\..*)?");

    /** Choices that differ among the clusters on which borrowed profiles were validated, and choices of algorithm. */
    private static final Pattern SIMILAR = Pattern.compile(
            "system\\.(host\\.(sockets|cores|cores_per_cache|binding)|mpi\\.(library|node_aware_limit|(collectives|thresholds)\\..*)|nccl\\..*)");

    /** Reads what {@link #toJson} gave. */
    public static ProfileFit fromJson(Map<String, Object> json) {
        return new ProfileFit(
                Standing.percents(json.get("error_percent")),
                Boolean.TRUE.equals(json.get("built_in")),
                Boolean.TRUE.equals(json.get("shared_memory")),
                Json.mapping(json.get("system")));
    }

    public Map<String, Object> toJson() {
        return new Fields()
                .with("error_percent", errorPercent)
                .with("built_in", builtIn)
                .with("shared_memory", sharedMemory)
                .with("system", system)
                .map();
    }

    /** The fit's error on a kind of run, or else its worst on the same library. It is empty if it saw nothing of that library. */
    public OptionalDouble errorOn(RunKind kind) {
        return Standing.errorOn(kind, errorPercent);
    }

    /** A copy of a resolved run that also says how its system stands to this fit, which is all that {@link Ranges} needs. */
    public Map<String, Object> attachTo(Map<String, Object> run) {
        return attachTo(run, null);
    }

    /** The same for a run in which the value at some path only stands in for the real one, so that it gets no range. */
    public Map<String, Object> attachTo(Map<String, Object> run, @Nullable String substituted) {
        List<Change> changes = new ArrayList<>();
        compare("system", system, run.get("system"), changes);
        changes.removeIf(change -> INERT.matcher(change.path()).matches());
        boolean recabled =
                changes.removeIf(change -> LAYOUT.matcher(change.path()).matches());
        String far = changes.stream()
                .filter(change -> !change.isNear())
                .map(Change::path)
                // A change of kind brings other changes with it, and is the one to name.
                .min(Comparator.comparing((String path) -> !path.endsWith(".kind")))
                .orElse(substituted);
        Map<String, Object> attached = new TreeMap<>(run);
        attached.put(
                Standing.KEY,
                new Standing(errorPercent, !builtIn && changes.isEmpty(), sharedMemory, recabled, far).toJson());
        return attached;
    }

    private record Change(
            String path, @Nullable Object fitted, @Nullable Object now) {
        boolean isNear() {
            return SIMILAR.matcher(path).matches()
                    || (fitted instanceof Number before
                            && now instanceof Number after
                            && after.doubleValue() <= NEAR * before.doubleValue()
                            && before.doubleValue() <= NEAR * after.doubleValue());
        }
    }

    private static void compare(String path, @Nullable Object fitted, @Nullable Object now, List<Change> changes) {
        if (Objects.equals(fitted, now)) {
            return;
        }
        if (fitted instanceof Map<?, ?> || now instanceof Map<?, ?>) {
            Map<String, Object> before = fitted instanceof Map<?, ?> ? Json.mapping(fitted) : Map.of();
            Map<String, Object> after = now instanceof Map<?, ?> ? Json.mapping(now) : Map.of();
            Stream.concat(before.keySet().stream(), after.keySet().stream())
                    .distinct()
                    .sorted()
                    .forEach(key -> compare(path + "." + key, before.get(key), after.get(key), changes));
        } else {
            changes.add(new Change(path, fitted, now));
        }
    }
}
