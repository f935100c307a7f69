package io.fabricbench.cli.remote;

import io.fabricbench.cli.output.Cells;
import io.fabricbench.cli.output.ParameterColumns;
import io.fabricbench.cli.output.Table;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.quantity.Amounts;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for reading: the sides, what differs, the points, the crossovers and a summary. */
final class ComparisonText {
    private static final String SIZE = "size_bytes";
    private static final int MOST_UNMATCHED = 5;
    private static final int WIDEST_VALUE = 48;

    private final Document comparison;
    private final ParameterColumns columns;

    ComparisonText(Document comparison) {
        this.comparison = comparison;
        columns = new ParameterColumns(comparison.children("keys").stream()
                .map(key -> key.text("key"))
                .filter(key -> !key.equals("case") && !key.equals(SIZE))
                .toList());
    }

    void print(PrintWriter out) {
        out.println("Baseline:  " + side(comparison.child("baseline")));
        out.println("Candidate: " + side(comparison.child("candidate")));
        String better = comparison.text("better");
        out.println("Metric:    " + comparison.text("metric") + (better.isEmpty() ? "" : " (" + better + " is better)")
                + "\n");
        differences(out);
        if (!comparison.children("points").isEmpty()) {
            Table table = new Table();
            comparison.children("points").forEach(point -> table.add(row(point)));
            out.println();
            table.print(out);
            out.println();
            comparison.children("crossovers").forEach(crossover -> out.println(crossover(crossover)));
            out.println(summary(comparison.child("summary")));
        }
        unmatched("baseline", out);
        unmatched("candidate", out);
    }

    /** Such as {@code adapter.rails=2, size=4KiB}. */
    String place(Document point) {
        String place = place(point.child("parameters").fields());
        return place.isEmpty() ? "the point" : place;
    }

    static String change(Document point) {
        double ratio = point.real("ratio");
        return Double.isNaN(ratio) ? "from 0" : String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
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

    private Map<String, String> row(Document point) {
        Map<String, String> row = cells(point.child("parameters").fields());
        row.put("baseline", Cells.value(point.child("baseline").real("mean")));
        row.put("candidate", Cells.value(point.child("candidate").real("mean")));
        row.put("ratio", ratio(point.real("ratio")));
        row.put("change", change(point));
        String low = ratio(point.real("ratio_low"));
        String percent = BigDecimal.valueOf(comparison.real("confidence"))
                .movePointRight(2)
                .toPlainString();
        row.put(percent + "% interval", low.isEmpty() ? "" : low + " to " + ratio(point.real("ratio_high")));
        boolean real = Boolean.TRUE.equals(point.fields().get("significant"));
        row.put("verdict", point.text("verdict").replace('_', ' ') + (real ? ", real" : ""));
        return row;
    }

    private void differences(PrintWriter out) {
        List<Document> differences = comparison.children("differences");
        if (differences.isEmpty()) {
            out.println("No parameter differs.");
            return;
        }
        Table table = new Table();
        for (Document difference : differences) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("differs in", Cells.text(difference.text("path")));
            row.put("baseline", values(difference.fields().get("baseline")));
            row.put("candidate", values(difference.fields().get("candidate")));
            table.add(row);
        }
        table.print(out);
        long more = comparison.child("summary").number("differences") - differences.size();
        if (more > 0) {
            out.println("and " + more + " more");
        }
    }

    private String crossover(Document crossover) {
        String x = comparison.text("x");
        Function<String, String> at = field -> place(Map.of(x, crossover.real(field)));
        String curve = place(crossover.child("parameters").fields());
        double estimate = rounded(crossover.real("estimate"), x.equals(SIZE));
        return "Crossover%s: the candidate becomes %s between %s and %s, near %s."
                .formatted(
                        curve.isEmpty() ? "" : " (" + curve + ")",
                        crossover.text("becomes"),
                        at.apply("from"),
                        at.apply("to").replaceFirst(".*=", ""),
                        place(Map.of(x, estimate)).replaceFirst(".*=", ""));
    }

    /** To about three figures; a size, to a whole number of the unit in which it is then written. */
    private static double rounded(double value, boolean size) {
        if (!size) {
            return BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue();
        }
        long unit = value >= 10 << 20 ? 1 << 20 : value >= 10 << 10 ? 1 << 10 : 1;
        return Math.rint(value / unit) * unit;
    }

    private void unmatched(String role, PrintWriter out) {
        List<Document> points = comparison.child(role).children("unmatched");
        long more = comparison.child(role).number("unmatched_count") - MOST_UNMATCHED;
        if (!points.isEmpty() && !comparison.children("keys").isEmpty()) {
            out.println("Only in the " + role + ": "
                    + points.stream()
                            .limit(MOST_UNMATCHED)
                            .map(point -> place(point.fields()))
                            .collect(Collectors.joining("; "))
                    + (more > 0 ? "; and " + more + " more" : ""));
        }
    }

    private static String summary(Document summary) {
        String mean = ratio(summary.real("geometric_mean_ratio"));
        return summary.number("points") + " matched: "
                + Stream.of("better", "worse", "higher", "lower", "same", "within_noise")
                        .filter(verdict -> summary.number(verdict) > 0)
                        .map(verdict -> summary.number(verdict) + " " + verdict.replace('_', ' '))
                        .collect(Collectors.joining(", "))
                + (mean.isEmpty() ? "." : ". Geometric mean of the ratios: " + mean + ".");
    }

    private static String side(Document side) {
        String filters = side.child("filters").fields().entrySet().stream()
                .map(filter -> ", " + filter.getKey() + "=" + values(filter.getValue()))
                .collect(Collectors.joining());
        return Summaries.plain(side.text("name")) + " (" + side.text("kind") + Cells.text(filters) + ")";
    }

    private static String values(@Nullable Object list) {
        String text = Cells.text(
                list instanceof List<?> items
                        ? items.stream().map(String::valueOf).collect(Collectors.joining(", "))
                        : "");
        return text.length() > WIDEST_VALUE
                ? text.substring(0, WIDEST_VALUE / 2) + "..." + text.substring(text.length() - WIDEST_VALUE / 2 + 3)
                : text;
    }

    private static String ratio(double ratio) {
        return Double.isNaN(ratio)
                ? ""
                : String.format(Locale.ROOT, Math.abs(ratio) < 0.01 && ratio != 0 ? "%.3g" : "%.3f", ratio);
    }
}
