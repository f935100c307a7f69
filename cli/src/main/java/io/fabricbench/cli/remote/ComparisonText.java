package io.fabricbench.cli.remote;

import static java.util.Objects.requireNonNull;

import io.fabricbench.cli.output.Cells;
import io.fabricbench.cli.output.ParameterColumns;
import io.fabricbench.cli.output.Table;
import io.fabricbench.comparison.matching.Comparison;
import io.fabricbench.comparison.matching.Comparison.ComparedFigure;
import io.fabricbench.comparison.matching.Comparison.ComparedPoint;
import io.fabricbench.comparison.matching.Comparison.ComparedSide;
import io.fabricbench.comparison.matching.Comparison.ComparisonSummary;
import io.fabricbench.comparison.matching.Comparison.Crossover;
import io.fabricbench.comparison.matching.Comparison.Difference;
import io.fabricbench.comparison.matching.PointVerdict;
import io.fabricbench.emulator.input.Ellipsis;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.quantity.Amounts;
import io.fabricbench.experiment.range.FigureRange;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for reading: the sides, what differs, the points, the crossovers and a summary. */
final class ComparisonText {
    private static final String SIZE = "size_bytes";
    private static final String TOO_FEW_REPEATS = "too few repeats to tell";
    private static final int MOST_UNMATCHED = 5;
    private static final int WIDEST_VALUE = 48;

    private final Comparison comparison;
    private final ParameterColumns columns;

    ComparisonText(Comparison comparison) {
        this.comparison = comparison;
        columns = new ParameterColumns(comparison.keys().stream()
                .map(key -> key.key())
                .filter(key -> !key.equals("case") && !key.equals(SIZE))
                .toList());
    }

    void print(PrintWriter out) {
        out.println("Baseline:  " + side(comparison.baseline()));
        out.println("Candidate: " + side(comparison.candidate()));
        String better = comparison.better();
        out.println("Metric:    " + comparison.metric() + (better == null ? "" : " (" + better + " is better)") + "\n");
        differences(out);
        if (!comparison.points().isEmpty()) {
            Table table = new Table();
            comparison.points().forEach(point -> table.add(row(point)));
            out.println();
            table.print(out);
            out.println();
            comparison.crossovers().forEach(crossover -> out.println(crossover(crossover)));
            out.println(summary(comparison.summary()));
            if (comparison.summary().withinRange() > 0) {
                out.println(
                        comparison.summary().withinRange()
                                + " of the differences lie inside the range of the model's error, so a real cluster might not show them.");
            }
        }
        unmatched("baseline", comparison.baseline(), out);
        unmatched("candidate", comparison.candidate(), out);
    }

    /** Such as {@code adapter.rails=2, size=4KiB}. */
    String place(ComparedPoint point) {
        String place = place(point.parameters());
        return place.isEmpty() ? "the point" : place;
    }

    static String change(ComparedPoint point) {
        Double ratio = point.ratio();
        return ratio == null ? "from 0" : String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
    }

    private String place(Map<String, Object> parameters) {
        return cells(parameters).entrySet().stream()
                .filter(cell -> !cell.getValue().isEmpty())
                .map(cell -> cell.getKey() + "=" + cell.getValue())
                .collect(Collectors.joining(", "));
    }

    private Map<String, String> cells(Map<String, Object> parameters) {
        Map<String, String> cells = columns.row("", (String) parameters.get("case"), parameters);
        cells.put(
                "size", parameters.get(SIZE) instanceof Number size ? Amounts.text(size.longValue(), Unit.BYTES) : "");
        return cells;
    }

    private Map<String, String> row(ComparedPoint point) {
        Map<String, String> row = cells(point.parameters());
        row.put("baseline", Cells.value(point.baseline().mean()));
        row.put("baseline range", range(point.baseline()));
        row.put("candidate", Cells.value(point.candidate().mean()));
        row.put("candidate range", range(point.candidate()));
        row.put("ratio", ratio(point.ratio()));
        row.put("change", change(point));
        String low = ratio(point.ratioLow());
        String percent =
                BigDecimal.valueOf(comparison.confidence()).movePointRight(2).toPlainString();
        row.put(percent + "% interval", low.isEmpty() ? "" : low + " to " + ratio(point.ratioHigh()));
        boolean differs = point.verdict() != PointVerdict.SAME && point.verdict() != PointVerdict.WITHIN_NOISE;
        String qualifier = differs && Boolean.TRUE.equals(point.withinRange())
                ? ", inside the range"
                : Boolean.TRUE.equals(point.significant()) ? ", real" : "";
        row.put(
                "verdict",
                point.tooFewRepeats() ? TOO_FEW_REPEATS : point.verdict().word().replace('_', ' ') + qualifier);
        return row;
    }

    private static String range(ComparedFigure figure) {
        Double low = figure.low();
        Double high = figure.high();
        return low == null || high == null ? "" : Cells.range(new FigureRange(low, high));
    }

    private void differences(PrintWriter out) {
        List<Difference> differences = comparison.differences();
        if (differences.isEmpty()) {
            out.println("No parameter differs.");
            return;
        }
        Table table = new Table();
        for (Difference difference : differences) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("differs in", Cells.text(difference.path()));
            row.put("baseline", values(difference.baseline()));
            row.put("candidate", values(difference.candidate()));
            table.add(row);
        }
        table.print(out);
        int more = comparison.summary().differences() - differences.size();
        if (more > 0) {
            out.println("and " + more + " more");
        }
    }

    private String crossover(Crossover crossover) {
        String x = requireNonNull(comparison.x());
        String curve = place(crossover.parameters());
        double estimate = rounded(crossover.estimate(), x.equals(SIZE));
        return "Crossover%s: the candidate becomes %s between %s and %s, near %s."
                .formatted(
                        curve.isEmpty() ? "" : " (" + curve + ")",
                        crossover.becomes(),
                        place(Map.of(x, crossover.from().doubleValue())),
                        place(Map.of(x, crossover.to().doubleValue())).replaceFirst(".*=", ""),
                        place(Map.of(x, estimate)).replaceFirst(".*=", ""));
    }

    /** Rounds to three figures. A size is rounded to a whole number of bytes, KiB or MiB. */
    private static double rounded(double value, boolean size) {
        if (!size) {
            return BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue();
        }
        long unit = value >= 10 << 20 ? 1 << 20 : value >= 10 << 10 ? 1 << 10 : 1;
        return Math.rint(value / unit) * unit;
    }

    private void unmatched(String role, ComparedSide side, PrintWriter out) {
        List<Map<String, Object>> points = side.unmatched();
        int more = side.unmatchedCount() - MOST_UNMATCHED;
        if (!points.isEmpty() && !comparison.keys().isEmpty()) {
            out.println("Only in the " + role + ": "
                    + points.stream().limit(MOST_UNMATCHED).map(this::place).collect(Collectors.joining("; "))
                    + (more > 0 ? "; and " + more + " more" : ""));
        }
    }

    private static String summary(ComparisonSummary summary) {
        String mean = ratio(summary.geometricMeanRatio());
        return summary.points() + " matched: "
                + Stream.of(
                                Map.entry("better", summary.better()),
                                Map.entry("worse", summary.worse()),
                                Map.entry("higher", summary.higher()),
                                Map.entry("lower", summary.lower()),
                                Map.entry("same", summary.same()),
                                Map.entry("within noise", summary.withinNoise() - summary.tooFewRepeats()),
                                Map.entry("with " + TOO_FEW_REPEATS, summary.tooFewRepeats()))
                        .filter(count -> count.getValue() > 0)
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", "))
                + (mean.isEmpty() ? "." : ". Geometric mean of the ratios: " + mean + ".");
    }

    private static String side(ComparedSide side) {
        String filters = side.filters().entrySet().stream()
                .map(filter -> ", " + filter.getKey() + "=" + values(filter.getValue()))
                .collect(Collectors.joining());
        return Summaries.plain(side.name()) + " (" + side.kind() + Cells.text(filters) + ")";
    }

    private static String values(List<String> values) {
        String text = Cells.text(String.join(", ", values));
        return Ellipsis.inMiddle(text, WIDEST_VALUE, WIDEST_VALUE / 2, WIDEST_VALUE / 2 - 3);
    }

    private static String ratio(@Nullable Double ratio) {
        return ratio == null
                ? ""
                : String.format(Locale.ROOT, Math.abs(ratio) < 0.01 && ratio != 0 ? "%.3g" : "%.3f", ratio);
    }
}
