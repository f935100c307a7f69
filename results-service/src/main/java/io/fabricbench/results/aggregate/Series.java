package io.fabricbench.results.aggregate;

import io.fabricbench.experiment.json.Fields;
import io.fabricbench.protocol.v1.SeriesQuery;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Grouping;
import io.fabricbench.results.sweep.Level;
import io.fabricbench.results.sweep.Metrics;
import io.fabricbench.results.sweep.Sweep;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chart's lines, in panels, with the repeats of each point summarised. */
final class Series {
    private static final int MOST_PANELS = 12;
    private static final int MOST_LINES = 24;
    private static final int MOST_HEATMAP_ROWS = 200;

    private final Sweep sweep;
    private final View view;
    private final List<Dimension> panelDimensions;

    private Series(Sweep sweep, View view) {
        this.sweep = sweep;
        this.view = view;
        panelDimensions = Stream.ofNullable(view.panels).toList();
    }

    /** There is no plot until some run has a point. */
    static Map<String, Object> of(Sweep sweep, SeriesQuery choices) {
        List<String> metrics = sweep.metrics(sweep.firstRows());
        return new Fields()
                .with("facets", Facets.of(sweep))
                .with("plot", metrics.isEmpty() ? null : new Series(sweep, new View(sweep, metrics, choices)).plot())
                .map();
    }

    private Map<String, Object> plot() {
        int[] rows = view.filters.rows();
        List<int[]> panels = Grouping.of(rows, panelDimensions).groups();
        List<int[]> lines = Grouping.of(rows, view.lines).groups();
        List<Map<String, String>> shownLines = lines.stream()
                .limit(view.chart.equals(View.HEATMAP) ? MOST_HEATMAP_ROWS : MOST_LINES)
                .map(line -> Dimension.ids(view.lines, line[0]))
                .toList();
        return new Fields()
                .with("metric", view.metric)
                .with("chart", view.chart)
                .with("x", keyOf(view.x))
                .with("series", keyOf(view.series))
                .with("panels", keyOf(view.panels))
                .with("line_keys", view.lines.stream().map(Dimension::key).toList())
                .with("filters", view.filters.ids())
                .with(
                        "x_levels",
                        view.x == null
                                ? List.of()
                                : view.x.levelsIn(rows).stream().map(Level::id).toList())
                .with("lines", shownLines)
                .with(
                        "data",
                        panels.stream()
                                .limit(MOST_PANELS)
                                .map(panel -> panel(panel, shownLines))
                                .toList())
                .with("omitted_lines", lines.size() - shownLines.size())
                .with("omitted_panels", Math.max(0, panels.size() - MOST_PANELS))
                .with("first_point", firstPoint(rows))
                .map();
    }

    private Map<String, Object> panel(int[] rows, List<Map<String, String>> shownLines) {
        Map<Map<String, String>, int[]> byLine = new HashMap<>();
        Grouping.of(rows, view.lines).groups().forEach(line -> byLine.put(Dimension.ids(view.lines, line[0]), line));
        return new Fields()
                .with("at", Dimension.ids(panelDimensions, rows[0]))
                .with(
                        "marks",
                        shownLines.stream()
                                .map(line -> marks(byLine.getOrDefault(line, new int[0])))
                                .toList())
                .map();
    }

    private List<Map<String, Object>> marks(int[] line) {
        Dimension x = view.x;
        return Grouping.of(
                        Sweep.keep(line, sweep::hasPoint), Stream.ofNullable(x).toList())
                .groups()
                .stream()
                .map(repeats ->
                        mark(repeats, x == null ? "" : x.level(repeats[0]).id()))
                .toList();
    }

    private Map<String, Object> mark(int[] repeats, String x) {
        double[] figures = sweep.column(view.metric);
        DoubleSummaryStatistics spread = new DoubleSummaryStatistics();
        for (int row : repeats) {
            spread.accept(figures[row]);
        }
        return address(repeats[0])
                .with("x", x)
                .with("mean", spread.getMin() == spread.getMax() ? spread.getMin() : spread.getAverage())
                .with("min", spread.getMin())
                .with("max", spread.getMax())
                .with("count", repeats.length)
                .map();
    }

    /** What people ask about first: the smallest message of a latency curve, and the largest of any other. */
    private @Nullable Map<String, Object> firstPoint(int[] rows) {
        int[] points = Sweep.keep(rows, sweep::hasPoint);
        if (points.length == 0) {
            return null;
        }
        int[] ofRun = Sweep.keep(
                points, row -> sweep.run(row).index() == sweep.run(points[0]).index());
        return address(ofRun[view.metric.equals(Metrics.LATENCY) ? 0 : ofRun.length - 1])
                .map();
    }

    private Fields address(int row) {
        return new Fields().with("run", sweep.run(row).index()).with("point", sweep.point(row));
    }

    private static @Nullable String keyOf(@Nullable Dimension dimension) {
        return dimension == null ? null : dimension.key();
    }
}
