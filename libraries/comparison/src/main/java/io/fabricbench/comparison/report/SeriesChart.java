package io.fabricbench.comparison.report;

import io.fabricbench.comparison.chart.Series.Plot;
import io.fabricbench.comparison.chart.Series.PlotMark;
import io.fabricbench.comparison.chart.Series.PlotPanel;
import io.fabricbench.comparison.sweep.Dimension;
import io.fabricbench.comparison.sweep.Figures;
import io.fabricbench.comparison.sweep.Level;
import io.fabricbench.comparison.sweep.RunOutline;
import io.fabricbench.comparison.sweep.Sweep;
import io.fabricbench.emulator.input.Ellipsis;
import io.fabricbench.experiment.report.ParameterNames;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Draws one of the dashboard's charts for paper. A numeric axis gets lines, and any other gets bars that lie flat. */
final class SeriesChart {
    private static final int COLOURS = 8;
    private static final int MOST_LINES = 24;
    private static final int MOST_BARS = 48;
    private static final int MOST_DOTS = 40;
    private static final int HEIGHT = 260;
    private static final int BAR_ROW = 18;
    private static final int LONGEST_BAR_LABEL = 48;

    /** From this ratio of largest to smallest, a linear axis flattens most of a curve. */
    private static final int WIDE_RANGE = 20;

    record Key(String style, String name) {}

    record Panel(String title, Drawing drawing, List<Key> legend, String note) {}

    private final Sweep sweep;
    private final Plot plot;
    private final String scaleName;
    private final ParameterNames names;
    private final Dimension x;
    private final Map<String, Level> levels;

    /** The marks of all panels, which share the scale of their figures. */
    private final List<PlotMark> allMarks;

    private final Figures.Scale scale;

    /** The values along the axis, ascending; none unless they are numbers. */
    private final List<Double> values;

    /** @param scaleName {@code log}, {@code linear}, or empty to choose */
    SeriesChart(Sweep sweep, Plot plot, String scaleName) {
        this.sweep = sweep;
        this.plot = plot;
        this.scaleName = scaleName;
        names = new ParameterNames(sweep.varying().stream().map(Dimension::key).toList());
        x = Objects.requireNonNull(sweep.dimension(Objects.requireNonNull(plot.x())));
        levels = x.levels().stream().collect(Collectors.toMap(Level::id, level -> level, (first, second) -> first));
        allMarks = plot.data().stream()
                .flatMap(panel -> panel.marks().stream())
                .flatMap(List::stream)
                .toList();
        values = x.numeric()
                ? allMarks.stream().map(this::number).distinct().sorted().toList()
                : List.of();
        scale = Figures.Scale.of(
                plot.metric(),
                allMarks.stream().mapToDouble(PlotMark::mean).max().orElse(0));
    }

    List<Panel> panels() {
        return plot.data().stream()
                .filter(panel -> panel.marks().stream().anyMatch(marks -> !marks.isEmpty()))
                .map(panel -> suitsLines() ? lines(panel) : bars(panel))
                .toList();
    }

    /** The filters under which it is drawn, and what it leaves out. */
    String scope() {
        List<String> parts = new ArrayList<>();
        plot.filters().forEach((key, ids) -> {
            if (!ids.isEmpty()) {
                parts.add("Only "
                        + ids.stream().map(id -> place(Map.of(key, id))).collect(Collectors.joining(" and ")) + ".");
            }
        });
        if (plot.omittedLines() + plot.omittedPanels() > 0) {
            parts.add("%d more lines and %d more panels are left out."
                    .formatted(plot.omittedLines(), plot.omittedPanels()));
        }
        return String.join(" ", parts);
    }

    /** Values such as 0, 0.0001 and 0.1 fit neither a linear axis nor a logarithmic one. */
    private boolean suitsLines() {
        return values.size() > 1
                && !plot.chart().equals("bars")
                && (values.get(0) > 0
                        || values.size() > MOST_DOTS
                        || values.get(values.size() - 1) < WIDE_RANGE * values.get(1));
    }

    private Panel lines(PlotPanel panel) {
        List<List<PlotMark>> lines = panel.marks().stream().limit(MOST_LINES).toList();
        int left = 64;
        int right = Drawing.WIDTH - 24;
        Axis across = Axis.through(values, left, right);
        Axis up = figureAxis(scaleName.isEmpty() && plot.metric().endsWith("_us"), HEIGHT - 42, 32);

        Drawing drawing = new Drawing(HEIGHT);
        across.drawAcross(drawing, up.end(), up.start(), heading(x.key()), this::tickText);
        up.drawUp(drawing, left, right, scale.title(plot.metric()), scale::number);
        for (int line = 0; line < lines.size(); line++) {
            List<PlotMark> marks = lines.get(line);
            drawing.line(
                    "line " + style(line),
                    marks.stream()
                            .flatMapToDouble(mark -> DoubleStream.of(across.at(number(mark)), up.at(mark.mean())))
                            .toArray());
            for (PlotMark mark : marks.size() <= MOST_DOTS ? marks : List.<PlotMark>of()) {
                double at = across.at(number(mark));
                drawing.line("spread " + style(line), at, up.at(low(mark)), at, up.at(high(mark)));
                drawing.dot("point " + style(line), at, up.at(mark.mean()), 2.5);
            }
        }
        return panel(panel, drawing, lines.size(), panel.marks().size() - lines.size(), "lines");
    }

    private Panel bars(PlotPanel panel) {
        record Bar(int line, PlotMark mark) {}
        Map<String, List<Bar>> byLevel = new LinkedHashMap<>();
        plot.levels().forEach(level -> byLevel.put(level, new ArrayList<>()));
        for (int line = 0; line < panel.marks().size(); line++) {
            for (PlotMark mark : panel.marks().get(line)) {
                Objects.requireNonNull(byLevel.get(mark.x())).add(new Bar(line, mark));
            }
        }
        List<Bar> every = byLevel.values().stream().flatMap(List::stream).toList();
        List<Bar> bars = every.stream().limit(MOST_BARS).toList();
        List<PlotMark> marks = bars.stream().map(Bar::mark).toList();
        double left = 12
                + Drawing.LETTER
                        * marks.stream()
                                .mapToInt(mark -> barLabel(mark).length())
                                .max()
                                .orElse(0);
        long groups = marks.stream().map(PlotMark::x).distinct().count();
        int bottom = (int) (4 + BAR_ROW * bars.size() + 8 * groups);
        Axis across = figureAxis(false, left, Drawing.WIDTH - 60);

        Drawing drawing = new Drawing(bottom + 42);
        across.drawAcross(drawing, 0, bottom, scale.title(plot.metric()), scale::number);
        double y = -BAR_ROW / 2.0;
        for (int at = 0; at < bars.size(); at++) {
            PlotMark mark = marks.get(at);
            boolean first = at == 0 || !marks.get(at - 1).x().equals(mark.x());
            y += BAR_ROW + (first ? 8 : 0);
            if (first) {
                drawing.label("end", left - 8, y, barLabel(mark));
            }
            drawing.line("bar " + style(bars.get(at).line()), left, y, across.at(mark.mean()), y);
            drawing.line("whisker", across.at(low(mark)), y, across.at(high(mark)), y);
            drawing.label("tick", across.at(high(mark)) + 5, y, scale.number(mark.mean()));
        }
        int lines = bars.stream().mapToInt(Bar::line).max().orElse(0) + 1;
        return panel(panel, drawing, lines, every.size() - bars.size(), "bars");
    }

    private Panel panel(PlotPanel panel, Drawing drawing, int lines, int omitted, String marks) {
        List<Key> legend = IntStream.range(0, plot.lineKeys().isEmpty() ? 0 : lines)
                .mapToObj(line -> new Key(style(line), place(plot.lines().get(line))))
                .toList();
        return new Panel(
                place(panel.at()), drawing, legend, omitted > 0 ? omitted + " more " + marks + " are left out." : "");
    }

    private Axis figureAxis(boolean logIfWide, double start, double end) {
        double least = allMarks.stream().mapToDouble(SeriesChart::low).min().orElse(0);
        double most = allMarks.stream().mapToDouble(SeriesChart::high).max().orElse(0);
        return least > 0 && (scaleName.equals("log") || (logIfWide && most >= WIDE_RANGE * least))
                ? Axis.logarithmic(10, least, most, start, end)
                : Axis.linear(Math.min(0, least), most, start, end);
    }

    private String barLabel(PlotMark mark) {
        String label = place(Map.of(x.key(), mark.x()));
        return Ellipsis.inMiddle(label, LONGEST_BAR_LABEL, 20, 27);
    }

    /** Twelve digits keep a size exact, and drop the error of a tick such as 3 × 0.1. */
    private String tickText(double tick) {
        return names.text(x.key(), new BigDecimal(tick, new MathContext(12)).doubleValue());
    }

    private String heading(String key) {
        return key.equals(RunOutline.SIZE) ? "message size" : names.heading(key);
    }

    /** Some levels in words, given their ids by key. */
    private String place(Map<String, String> ids) {
        Map<String, Object> values = new LinkedHashMap<>();
        ids.forEach((key, id) -> values.put(
                key,
                Objects.requireNonNull(sweep.dimension(key)).levels().stream()
                        .filter(level -> level.id().equals(id))
                        .map(Level::value)
                        .findFirst()
                        .orElse(id)));
        return names.phrase(null, values);
    }

    private double number(PlotMark mark) {
        return Objects.requireNonNull(levels.get(mark.x())).number();
    }

    private static double low(PlotMark mark) {
        return Math.min(mark.min(), Objects.requireNonNullElse(mark.low(), mark.min()));
    }

    private static double high(PlotMark mark) {
        return Math.max(mark.max(), Objects.requireNonNullElse(mark.high(), mark.max()));
    }

    private static String style(int line) {
        return "c" + line % COLOURS + " d" + line / COLOURS % 3;
    }
}
