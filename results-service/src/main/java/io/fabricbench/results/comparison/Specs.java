package io.fabricbench.results.comparison;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.quantity.Amounts;
import io.fabricbench.experiment.resolve.Shapes;
import io.fabricbench.results.sweep.Dimension;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The resolved value at every path of each run of one side, as the runs were accepted. The runs of a sweep differ in a
 * few values, so each is kept as its changes to the first.
 */
final class Specs {
    private final List<Map<String, @Nullable Object>> changes = new ArrayList<>();
    private Map<String, Object> first = Map.of();

    /** Adds the next run. */
    void add(Map<String, Object> spec) {
        Map<String, Object> flat = new LinkedHashMap<>();
        flatten("", spec, flat);
        flat.remove(Dimension.SEED);
        if (changes.isEmpty()) {
            first = flat;
        }
        Map<String, @Nullable Object> changed = new LinkedHashMap<>();
        flat.forEach((path, value) -> {
            if (!value.equals(first.get(path))) {
                changed.put(path, value);
            }
        });
        first.keySet().stream().filter(path -> !flat.containsKey(path)).forEach(path -> changed.put(path, null));
        changes.add(changed);
    }

    /** Adds a run that differs from the last in its seed alone. */
    void addRepeat() {
        changes.add(changes.get(changes.size() - 1));
    }

    Set<String> firstPaths() {
        return first.keySet();
    }

    /** Where a run differs from the first. */
    Set<String> changedPaths(int run) {
        return changes.get(run).keySet();
    }

    Set<String> allPaths() {
        Set<String> paths = new LinkedHashSet<>(first.keySet());
        changes.forEach(changed -> paths.addAll(changed.keySet()));
        return paths;
    }

    /** In bytes, bits per second and picoseconds; null where the run has no such key. */
    @Nullable
    Object value(int run, String path) {
        Map<String, @Nullable Object> changed = changes.get(run);
        return changed.containsKey(path) ? changed.get(path) : first.get(path);
    }

    /** In the units in which results give it. */
    @Nullable
    Object shown(int run, String path) {
        return shown(value(run, path), unit(run, path));
    }

    /** As an experiment would write it. */
    String text(int run, String path) {
        return text(value(run, path), unit(run, path));
    }

    Unit unit(int run, String path) {
        Parameter<?> declared = declaration(run, path);
        return declared == null ? Unit.NONE : Shapes.unit(declared.shape());
    }

    /** Follows the run's own kinds, as a fault's {@code rate} may be a probability or Gb/s. */
    @Nullable
    Parameter<?> declaration(int run, String path) {
        Shape<?> shape = Model.EMULATOR.declarations();
        Parameter<?> declared = null;
        String walked = "";
        for (String key : KeyPaths.split(path)) {
            Shape<?> item = Shapes.item(shape);
            if (item != null && KeyPaths.index(key) >= 0) {
                shape = item;
            } else {
                declared = Shapes.find(keys(shape, value(run, KeyPaths.join(walked, Shapes.KIND))), key);
                if (declared == null) {
                    return null;
                }
                shape = declared.shape();
            }
            walked = KeyPaths.join(walked, key);
        }
        return declared;
    }

    private static List<Parameter<?>> keys(Shape<?> shape, @Nullable Object kind) {
        List<Parameter<?>> keys = new ArrayList<>();
        if (shape instanceof Shape.Kinds kinds) {
            kinds.kinds().stream()
                    .filter(each -> each.name().equals(kind))
                    .forEach(each -> keys.addAll(each.parameters()));
        }
        keys.addAll(Shapes.keys(shape));
        return keys;
    }

    private static void flatten(String path, @Nullable Object value, Map<String, Object> flat) {
        if (value instanceof Map<?, ?> mapping) {
            mapping.forEach((key, child) -> flatten(KeyPaths.join(path, key.toString()), child, flat));
        } else if (value instanceof List<?> items && (items.isEmpty() || items.get(0) instanceof Map<?, ?>)) {
            IntStream.range(0, items.size()).forEach(at -> flatten(path + "." + at, items.get(at), flat));
        } else if (value != null) {
            flat.put(path, value);
        }
    }

    private static @Nullable Object shown(@Nullable Object value, Unit unit) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> shown(item, unit)).toList();
        }
        return value instanceof Long whole ? Amounts.number(whole, unit) : value;
    }

    private static String text(@Nullable Object value, Unit unit) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> text(item, unit)).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Double real) {
            return Amounts.plain(real);
        }
        return value instanceof Long whole ? Amounts.text(whole, unit) : value == null ? "(not set)" : value.toString();
    }
}
