package io.fabricbench.experiment.plan;

import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.Node;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The combinations that {@code exclude} leaves out. Values match by meaning, so {@code 1KiB} matches {@code 1024}. */
final class Exclusions {
    private static final int MOST_GROUPS = 100;
    private static final String CASE = "case";

    /** The values to leave out, grouped by the paths that they name, so that a long list costs one look-up a run. */
    private final Map<List<List<String>>, Set<List<Object>>> byPaths = new LinkedHashMap<>();

    private final GridReader reader;
    private final Resolver resolver;
    private final Mistakes mistakes;
    private final List<String> caseNames;

    Exclusions(@Nullable Node node, Grid grid, GridReader reader, Resolver resolver, Mistakes mistakes) {
        this.reader = reader;
        this.resolver = resolver;
        this.mistakes = mistakes;
        this.caseNames = grid.cases().stream()
                .map(Grid.Case::name)
                .filter(Objects::nonNull)
                .toList();
        int index = 0;
        for (Node item : reader.items(node, "exclude", "[{system.adapter.rails: 8, faults.0.rate: 0}]")) {
            String path = "exclude." + index++;
            Map<String, Node> entries = reader.entries(item, path, "{system.adapter.rails: 8}");
            if (entries.isEmpty() && (item instanceof Node.Mapping || item.isNull())) {
                mistakes.add(item, path, "name at least one path and value to leave out");
            }
            Map<String, Object> wanted = new TreeMap<>();
            if (!entries.isEmpty() && read("", entries, wanted)) {
                byPaths.computeIfAbsent(
                                wanted.keySet().stream().map(KeyPaths::split).toList(), paths -> new HashSet<>())
                        .add(List.copyOf(wanted.values()));
            }
            if (byPaths.size() > MOST_GROUPS) {
                mistakes.add(
                        item,
                        path,
                        "the exclusions name more than " + MOST_GROUPS
                                + " different sets of paths; use `cases` instead");
                throw mistakes.failure();
            }
            mistakes.throwIfFull();
        }
    }

    boolean isEmpty() {
        return byPaths.isEmpty();
    }

    boolean match(Combination combination) {
        return byPaths.entrySet().stream().anyMatch(group -> {
            List<@Nullable Object> actual = new ArrayList<>();
            group.getKey()
                    .forEach(keys ->
                            actual.add(keys.get(0).equals(CASE) ? combination.caseName() : value(combination, keys)));
            return group.getValue().contains(actual);
        });
    }

    /** A swept key that this run's kind does not take still matches, as that is a reason to leave the run out. */
    private @Nullable Object value(Combination combination, List<String> keys) {
        Resolved value = combination.run().at(keys);
        if (value != null) {
            return keys.get(keys.size() - 1).equals("profile")
                    ? Names.folded(String.valueOf(value.data()))
                    : value.data();
        }
        Node written = combination.run().written();
        for (int i = 0; i < keys.size() && written != null; i++) {
            written = written.child(keys.get(i));
        }
        return written == null ? null : resolve(String.join(".", keys), written).data();
    }

    /** Flattens mappings, so that one matches every run that has the keys that it gives. */
    private boolean read(String parent, Map<String, Node> entries, Map<String, Object> wanted) {
        boolean sound = true;
        for (Map.Entry<String, Node> entry : entries.entrySet()) {
            String path = KeyPaths.join(parent, entry.getKey());
            Node value = entry.getValue();
            if (value instanceof Node.Mapping mapping && !mapping.entries().isEmpty()) {
                sound &= read(path, mapping.entries(), wanted);
                continue;
            }
            Object data = path.equals(CASE) ? caseName(value) : data(path, value);
            if (data == null) {
                sound = false;
            } else {
                wanted.put(path, path.equals(FileFormat.PROFILE_PATH) ? Names.folded(data.toString()) : data);
            }
        }
        return sound;
    }

    private @Nullable String caseName(Node value) {
        String name = value instanceof Node.Scalar scalar ? scalar.text() : "";
        if (caseNames.contains(name)) {
            return name;
        }
        mistakes.add(value, CASE, "no case is named " + value.shown() + "; " + Names.mend(name, caseNames));
        return null;
    }

    private @Nullable Object data(String path, Node value) {
        if (reader.shapes(path, value).isEmpty()) {
            return null;
        }
        Resolved resolved = resolve(path, value);
        resolved.findings().mistakes().forEach(mistakes::add);
        return resolved.findings().mistakes().isEmpty() ? resolved.data() : null;
    }

    /** The value by the first of the path's shapes that takes it. */
    private Resolved resolve(String path, Node value) {
        List<Resolved> tries = reader.shapes(path, value).stream()
                .map(shape -> resolver.resolve(shape, value, path))
                .toList();
        return tries.stream()
                .filter(each -> each.findings().mistakes().isEmpty())
                .findFirst()
                .orElse(tries.get(0));
    }
}
