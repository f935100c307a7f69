package io.fabricbench.results.aggregate;

import io.fabricbench.protocol.v1.SeriesQuery;
import io.fabricbench.results.digest.Outline;
import io.fabricbench.results.sweep.Dimension;
import io.fabricbench.results.sweep.Grouping;
import io.fabricbench.results.sweep.Sweep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices for a chart, completed. Every dimension but the seed is drawn or filtered, so that only repeats
 * are ever averaged. A choice that names nothing is ignored, as it may name what has not finished yet.
 */
final class View {
    static final String HEATMAP = "heatmap";
    private static final String NONE = "none";
    /** As many as there are colours that everyone can tell apart. */
    private static final int MOST_COLOURS = 8;

    private static final int MOST_BARS = 100;

    private final List<Dimension> dimensions;
    final Filters filters;
    final String metric;
    /** Null when there is a single point. */
    final @Nullable Dimension x;

    @Nullable
    Dimension series;

    @Nullable
    Dimension panels;
    /** What tells one line from another: {@code series}, and whatever else the filters leave several values of. */
    final List<Dimension> lines = new ArrayList<>();

    final String chart;

    /** @param metrics those of the whole sweep, of which there must be one */
    View(Sweep sweep, List<String> metrics, SeriesQuery choices) {
        dimensions = sweep.varying();
        filters = new Filters(sweep, choices.getFiltersList());
        metric = metrics.contains(choices.getMetric())
                ? choices.getMetric()
                : sweep.metrics(filters.rows()).stream().findFirst().orElse(metrics.get(0));
        double[] figures = sweep.column(metric);
        filters.keep(row -> !sweep.hasPoint(row) || !Double.isNaN(figures[row]));

        x = named(choices.getX())
                .or(() -> defaultAxis(dimensions, filters.rows()))
                .orElse(null);
        series = named(choices.getSeries()).filter(each -> each != x).orElse(null);
        panels = named(choices.getPanels())
                .filter(each -> each != x && each != series)
                .orElse(null);
        if (series == null && !choices.getSeries().equals(NONE)) {
            series = leftOver().stream().findFirst().orElse(null);
        }
        if (panels == null && !choices.getPanels().equals(NONE)) {
            panels = leftOver().stream().findFirst().orElse(null);
        }
        for (Dimension placeless : leftOver()) {
            if (!filters.ids().containsKey(placeless.key())) {
                Arrays.stream(filters.rows())
                        .filter(sweep::hasPoint)
                        .findFirst()
                        .ifPresent(row -> filters.hold(
                                placeless, List.of(placeless.level(row).id())));
            }
        }
        Stream.concat(Stream.ofNullable(series), leftOver().stream()).forEach(lines::add);
        boolean possible =
                choices.getChart().matches("lines|bars") || (choices.getChart().equals(HEATMAP) && !lines.isEmpty());
        chart = possible ? choices.getChart() : defaultChart();
    }

    private Optional<Dimension> named(String key) {
        return dimensions.stream().filter(each -> each.key().equals(key)).findFirst();
    }

    private List<Dimension> leftOver() {
        // Runs whose sizes differ are still different lines, so an axis inside a run tells no runs apart.
        List<Dimension> drawn = Stream.of(x == null || x.withinRun() ? null : x, series, panels)
                .filter(Objects::nonNull)
                .toList();
        return Grouping.of(filters.rows(), drawn)
                .independent(dimensions.stream()
                        .filter(each -> each != x && !isSeed(each) && !drawn.contains(each))
                        .toList());
    }

    private String defaultChart() {
        if (series != null && series.levelsIn(filters.rows()).size() > MOST_COLOURS) {
            return HEATMAP;
        }
        boolean curve = x != null && x.levels().size() > (x.numeric() ? 2 : isSeed(x) ? MOST_BARS : Integer.MAX_VALUE);
        return curve ? "lines" : "bars";
    }

    private static Optional<Dimension> defaultAxis(List<Dimension> dimensions, int[] rows) {
        Predicate<Dimension> sizes = each -> each.key().equals(Outline.SIZE) && each.withinRun();
        List<Dimension> varying = Grouping.of(rows, List.of())
                .independent(Stream.concat(
                                dimensions.stream().filter(sizes),
                                dimensions.stream().filter(sizes.negate()))
                        .filter(each -> !each.key().equals(Dimension.SIZE_LISTS))
                        .toList());
        List<Dimension> candidates =
                varying.stream().filter(each -> !isSeed(each)).toList();
        return longest(candidates, each -> each.key().equals(Outline.SIZE))
                .or(() -> longest(
                        candidates, each -> each.numeric() && each.levels().size() > 2))
                .or(() -> longest(candidates, each -> each.key().equals(Outline.JOB)))
                .or(() -> longest(candidates, each -> true))
                .or(() -> varying.stream().findFirst())
                .or(() -> dimensions.stream().findFirst());
    }

    private static Optional<Dimension> longest(List<Dimension> dimensions, Predicate<Dimension> suits) {
        return dimensions.stream()
                .filter(suits)
                .max(Comparator.comparingInt(each -> each.levels().size()));
    }

    private static boolean isSeed(Dimension dimension) {
        return dimension.key().equals(Dimension.SEED);
    }
}
