package io.fabricbench.results.comparison;

import io.fabricbench.experiment.json.Fields;
import io.fabricbench.results.sweep.Dimension;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resolved parameters in which matched runs differ. Of a measurement, only what it records can differ. */
final class Differences {
    private static final int MOST_VALUES = 12;

    /** For each distinct value, a run that has it. */
    private record Values(Map<@Nullable Object, Integer> baseline, Map<@Nullable Object, Integer> candidate) {}

    private final Source baseline;
    private final Source candidate;
    private final Set<String> betweenFirstRuns = new HashSet<>();
    private final Map<String, Values> found = new TreeMap<>();

    Differences(Matching matching) {
        Side baselineSide = matching.keys.baseline.side();
        Side candidateSide = matching.keys.candidate.side();
        baseline = baselineSide.source;
        candidate = candidateSide.source;
        Stream.concat(baseline.specs().firstPaths().stream(), candidate.specs().firstPaths().stream())
                .filter(path -> differs(path, 0, 0))
                .forEach(betweenFirstRuns::add);
        LongOpenHashSet seen = new LongOpenHashSet();
        for (Pair pair : matching.pairs) {
            int a = baseline.sweep().run(pair.baseline.row()).index();
            int b = candidate.sweep().run(pair.candidate.row()).index();
            if (seen.add(((long) a << 32) | b)) {
                add(a, b);
            }
        }
        // The sizes that only one side has are reported as unmatched, and the others are the same.
        found.remove(Dimension.SIZE_LISTS);
        if (matching.pairs.isEmpty()) {
            // They may say why nothing matches.
            add(baselineSide.runs().get(0).index(), candidateSide.runs().get(0).index());
        }
    }

    Set<String> paths() {
        return found.keySet();
    }

    List<Map<String, Object>> toJson(int most) {
        return found.entrySet().stream()
                .limit(most)
                .map(entry -> new Fields()
                        .with("path", entry.getKey())
                        .with(
                                "baseline",
                                texts(baseline, entry.getKey(), entry.getValue().baseline()))
                        .with(
                                "candidate",
                                texts(
                                        candidate,
                                        entry.getKey(),
                                        entry.getValue().candidate()))
                        .with("meaning", meaning(entry.getKey(), entry.getValue()))
                        .map())
                .toList();
    }

    private void add(int a, int b) {
        for (Set<String> paths : List.of(
                betweenFirstRuns,
                baseline.specs().changedPaths(a),
                candidate.specs().changedPaths(b))) {
            for (String path : paths) {
                if (differs(path, a, b)) {
                    Values values = found.computeIfAbsent(
                            path, any -> new Values(new LinkedHashMap<>(), new LinkedHashMap<>()));
                    values.baseline().putIfAbsent(baseline.specs().value(a, path), a);
                    values.candidate().putIfAbsent(candidate.specs().value(b, path), b);
                }
            }
        }
    }

    private boolean differs(String path, int baselineRun, int candidateRun) {
        Object a = baseline.specs().value(baselineRun, path);
        Object b = candidate.specs().value(candidateRun, path);
        boolean unrecorded = (a == null && baseline.measured()) || (b == null && candidate.measured());
        return !unrecorded && !Objects.equals(a, b);
    }

    private static List<String> texts(Source source, String path, Map<@Nullable Object, Integer> values) {
        Stream<String> more =
                Stream.of("and " + (values.size() - MOST_VALUES) + " more").filter(text -> values.size() > MOST_VALUES);
        return Stream.concat(
                        values.values().stream()
                                .limit(MOST_VALUES)
                                .map(run -> source.specs().text(run, path)),
                        more)
                .toList();
    }

    private String meaning(String path, Values values) {
        return Stream.of(
                        baseline.specs()
                                .declaration(
                                        values.baseline().values().iterator().next(), path),
                        candidate
                                .specs()
                                .declaration(
                                        values.candidate().values().iterator().next(), path))
                .filter(Objects::nonNull)
                .map(declared -> declared.meaning())
                .findFirst()
                .orElse("");
    }
}
