package io.fabricbench.cli.output;

import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.quantity.Amounts;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A diagnosis as an operator reads it: the verdict, the figures that it rests on, the causes, and what to do next. */
public final class DiagnosisReport {
    private static final int WIDTH = 100;
    private static final String INDENT = "     ";

    private final PrintWriter out;

    public DiagnosisReport(PrintWriter out) {
        this.out = out;
    }

    public void print(Map<String, Object> diagnosis) {
        String summary = String.valueOf(diagnosis.get("summary"));
        wrap("", summary);
        out.println();
        figures(Json.mappings(diagnosis.get("figures")));
        texts(diagnosis, "findings").stream()
                .filter(finding -> !summary.contains(finding))
                .forEach(finding -> paragraph("", finding));
        List<Map<String, Object>> causes = Json.mappings(diagnosis.get("causes"));
        List<Map<String, Object>> explaining = causes.stream()
                .filter(cause -> Boolean.TRUE.equals(cause.get("explains")))
                .toList();
        explanations(explaining);
        others(causes.stream().filter(cause -> !explaining.contains(cause)).toList());
        if (diagnosis.get("next_measurement") instanceof String next) {
            paragraph("Next: ", next);
        }
        texts(diagnosis, "notes").forEach(note -> paragraph("Note: ", note));
        out.flush();
    }

    private void figures(List<Map<String, Object>> figures) {
        Table table = new Table();
        boolean allPairs = figures.stream().allMatch(figure -> ranks(figure).equals("2 x 1"));
        for (Map<String, Object> figure : figures) {
            double measured = number(figure, "measured");
            double expected = number(figure, "expected");
            Map<String, String> row = new LinkedHashMap<>();
            row.put("benchmark", Cells.value(figure.get("benchmark")));
            row.put("nodes x ranks", allPairs ? "" : ranks(figure));
            row.put("figure", Cells.value(figure.get("kind")));
            row.put("size", Amounts.text((long) number(figure, "size_bytes"), Unit.BYTES));
            row.put("measured", Cells.value(measured));
            row.put("expected", Cells.value(expected));
            row.put("unit", Cells.value(figure.get("unit")));
            row.put("ratio", String.format(Locale.ROOT, "%.2f", measured / expected));
            row.put("state", Cells.value(figure.get("state")));
            table.add(row);
        }
        table.print(out);
    }

    private void explanations(List<Map<String, Object>> causes) {
        if (!causes.isEmpty()) {
            paragraph("", causes.size() == 1 ? "The cause that explains it:" : "The causes that explain it, by fit:");
        }
        for (int i = 0; i < causes.size(); i++) {
            Map<String, Object> cause = causes.get(i);
            wrap("%3d. ".formatted(i + 1), withError(cause));
            wrap(INDENT + "Confirm: ", cause.get("confirm") + ".");
            out.println(INDENT + "Emulate: "
                    + Json.mapping(cause.get("set")).entrySet().stream()
                            .map(set -> "--set " + quoted(set.getKey() + "=" + set.getValue()))
                            .collect(Collectors.joining(" ")));
        }
    }

    private void others(List<Map<String, Object>> causes) {
        if (!causes.isEmpty()) {
            paragraph("", "The closest of the causes that do not fit:");
        }
        causes.forEach(cause -> wrap("   - ", withError(cause) + " Then " + cause.get("misfit") + "."));
    }

    private static String withError(Map<String, Object> cause) {
        return String.format(Locale.ROOT, "%s Error %.1f%%.", cause.get("message"), number(cause, "error_percent"));
    }

    private void paragraph(String label, String text) {
        out.println();
        wrap(label, text);
    }

    private void wrap(String label, String text) {
        StringBuilder line = new StringBuilder(label);
        for (String word : Cells.text(text).split(" ", -1)) {
            if (line.length() > label.length() && line.length() + word.length() > WIDTH) {
                out.println(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(label.length()));
            }
            line.append(word).append(' ');
        }
        out.println(line.toString().stripTrailing());
    }

    private static String quoted(String flag) {
        return flag.matches("[\\w./=-]+") ? flag : "'" + flag + "'";
    }

    private static String ranks(Map<String, Object> figure) {
        return Objects.requireNonNullElse(figure.get("nodes"), 2) + " x "
                + Objects.requireNonNullElse(figure.get("ranks_per_node"), 1);
    }

    private static List<String> texts(Map<String, Object> json, String key) {
        return ((List<?>) Objects.requireNonNull(json.get(key)))
                .stream().map(String::valueOf).toList();
    }

    private static double number(Map<String, Object> json, String key) {
        return ((Number) Objects.requireNonNull(json.get(key))).doubleValue();
    }
}
