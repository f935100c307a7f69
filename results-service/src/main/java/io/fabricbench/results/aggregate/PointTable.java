package io.fabricbench.results.aggregate;

import io.fabricbench.experiment.input.NaturalOrder;
import io.fabricbench.experiment.json.Fields;
import io.fabricbench.protocol.v1.PointsQuery;
import io.fabricbench.results.digest.Digests;
import io.fabricbench.results.digest.Outline;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Sweep;
import io.fabricbench.results.sweep.SweptRun;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/** An experiment's points as a table, with a row too for each run that has none. */
final class PointTable {
    private final Sweep sweep;
    private final Digests digests;

    PointTable(Sweep sweep, Digests digests) {
        this.sweep = sweep;
        this.digests = digests;
    }

    Map<String, Object> page(PointsQuery query) {
        int[] rows = new Filters(sweep, query.getFiltersList()).rows();
        sort(rows, query.getSort());
        int first = Math.min(query.getOffset(), rows.length);
        int end = (int) Math.min(rows.length, (long) first + query.getLimit());
        int[] shown = Arrays.copyOfRange(rows, first, end);
        Map<String, double[]> figures = digests.allFigures(hashes(shown));
        Map<String, List<String>> bottlenecks = digests.bottlenecks(hashes(shown));
        return new Fields()
                .with("total", rows.length)
                .with(
                        "items",
                        Arrays.stream(shown)
                                .mapToObj(row -> item(row, figures, bottlenecks))
                                .toList())
                .with("next", end < rows.length ? String.valueOf(end) : null)
                .map();
    }

    private Map<String, Object> item(int row, Map<String, double[]> figures, Map<String, List<String>> bottlenecks) {
        SweptRun run = sweep.run(row);
        Outline outline = sweep.outline(row);
        double[] all = figures.get(run.hash());
        Map<String, Double> metrics = new LinkedHashMap<>();
        for (int metric = 0; all != null && metric < outline.metrics().size(); metric++) {
            double figure = all[metric * outline.points() + sweep.point(row)];
            if (!Double.isNaN(figure)) {
                metrics.put(outline.metrics().get(metric), figure);
            }
        }
        String bottleneck = bottleneck(row, bottlenecks);
        return new Fields()
                .with("run", run.index())
                .with("point", sweep.hasPoint(row) ? sweep.point(row) : null)
                .with("state", run.stateWord())
                .with("error", run.error().isEmpty() ? null : run.error())
                .with("at", Dimension.ids(sweep.varying(), row))
                .with("bottleneck", bottleneck.isEmpty() ? null : bottleneck)
                .with("metrics", metrics)
                .map();
    }

    /** Empty cells come last either way, and equal ones stay in sweep order, as do all under an unknown column. */
    private void sort(int[] rows, String sort) {
        if (sort.isEmpty()) {
            return;
        }
        boolean descending = sort.startsWith("-");
        double[] cells = column(descending ? sort.substring(1) : sort);
        // Double.compare puts NaN last, and negating keeps it NaN.
        IntArrays.mergeSort(
                rows,
                descending
                        ? (a, b) -> Double.compare(-cells[a], -cells[b])
                        : (a, b) -> Double.compare(cells[a], cells[b]));
    }

    private double[] column(String key) {
        Dimension dimension = sweep.dimension(key);
        if (dimension != null) {
            return dimension.numeric()
                    ? cells(row -> dimension.at(row) == Dimension.UNKNOWN ? Double.NaN : dimension.at(row))
                    : ranks(row -> dimension.at(row) == Dimension.UNKNOWN
                            ? ""
                            : dimension.level(row).id());
        }
        return switch (key) {
            case "run" -> cells(row -> sweep.run(row).index());
            case "state" -> ranks(row -> sweep.run(row).stateWord());
            case "error" -> ranks(row -> sweep.run(row).error());
            case "bottleneck" -> {
                Map<String, List<String>> bottlenecks = digests.bottlenecks(hashes(sweep.firstRows()));
                yield ranks(row -> bottleneck(row, bottlenecks));
            }
            default -> sweep.column(key);
        };
    }

    private double[] cells(IntToDoubleFunction cell) {
        return Arrays.stream(sweep.rows()).mapToDouble(cell).toArray();
    }

    private double[] ranks(IntFunction<String> text) {
        Map<String, Double> ranks = new HashMap<>();
        NaturalOrder.sorted(Arrays.stream(sweep.rows())
                        .mapToObj(text)
                        .filter(each -> !each.isEmpty())
                        .distinct()
                        .toList())
                .forEach(each -> ranks.put(each, (double) ranks.size()));
        return cells(row -> ranks.getOrDefault(text.apply(row), Double.NaN));
    }

    private String bottleneck(int row, Map<String, List<String>> bottlenecks) {
        List<String> ofRun = bottlenecks.get(sweep.run(row).hash());
        return ofRun == null ? "" : ofRun.get(sweep.point(row));
    }

    private Set<String> hashes(int[] rows) {
        return Arrays.stream(rows)
                .filter(sweep::hasPoint)
                .mapToObj(row -> sweep.run(row).hash())
                .collect(Collectors.toSet());
    }
}
