package io.fabricbench.results.aggregate;

import io.fabricbench.experiment.json.Fields;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Grouping;
import io.fabricbench.results.sweep.Metrics;
import io.fabricbench.results.sweep.Sweep;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an experiment's results can be grouped and filtered by, which metrics they have, and why runs failed. */
final class Facets {
    private static final int MOST_CAUSES = 10;

    private Facets() {}

    static Map<String, Object> of(Sweep sweep) {
        int[] runs = sweep.firstRows();
        List<Dimension> varying = sweep.varying();
        List<Dimension> ofRuns = Grouping.of(runs, List.of())
                .independent(varying.stream().filter(each -> !each.withinRun()).toList());
        Map<String, IntList> causes = new LinkedHashMap<>();
        for (int row : Sweep.keep(runs, row -> sweep.run(row).failed())) {
            causes.computeIfAbsent(sweep.run(row).error(), error -> new IntArrayList())
                    .add(row);
        }
        return new Fields()
                .with(
                        "dimensions",
                        varying.stream()
                                .map(each -> dimension(each, ofRuns.contains(each)))
                                .toList())
                .with(
                        "metrics",
                        sweep.metrics(runs).stream()
                                .map(key -> new Fields()
                                        .with("key", key)
                                        .with("main", Metrics.isMain(key))
                                        .map())
                                .toList())
                .with("model_versions", sweep.modelVersions(runs))
                .with("failure_cause_count", causes.size())
                .with(
                        "failure_causes",
                        causes.values().stream()
                                .sorted(Comparator.comparingInt(rows -> -rows.size()))
                                .limit(MOST_CAUSES)
                                .map(rows -> new Fields()
                                        .with("error", sweep.run(rows.getInt(0)).error())
                                        .with("runs", rows.size())
                                        .with("run", sweep.run(rows.getInt(0)).index())
                                        .with("at", Dimension.ids(varying, rows.getInt(0)))
                                        .map())
                                .toList())
                .map();
    }

    private static Map<String, Object> dimension(Dimension dimension, boolean namesRuns) {
        return new Fields()
                .with("key", dimension.key())
                .with("numeric", dimension.numeric())
                .with("within_run", dimension.withinRun())
                .with("names_runs", namesRuns)
                .with(
                        "levels",
                        dimension.levels().stream()
                                .map(level -> new Fields()
                                        .with("id", level.id())
                                        .with("value", level.value())
                                        .map())
                                .toList())
                .map();
    }
}
