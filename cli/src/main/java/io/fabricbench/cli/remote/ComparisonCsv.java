package io.fabricbench.cli.remote;

import io.fabricbench.experiment.results.CsvRows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparison as tidy CSV, with a row for each matched point. */
final class ComparisonCsv {
    private static final List<String> SIDES = List.of("baseline", "candidate");
    private static final List<String> OF_SIDE = List.of("mean", "min", "max", "count");
    private static final List<String> OF_POINT =
            List.of("ratio", "ratio_low", "ratio_high", "p_value", "significant", "verdict");

    private ComparisonCsv() {}

    static void write(Document comparison, PrintWriter out) {
        List<String> keys =
                comparison.children("keys").stream().map(key -> key.text("key")).toList();
        List<String> header = new ArrayList<>(keys);
        header.add("metric");
        SIDES.forEach(side -> OF_SIDE.forEach(figure -> header.add(side + "_" + figure)));
        header.addAll(OF_POINT);
        CsvRows rows = new CsvRows(out);
        rows.write(header);
        for (Document point : comparison.children("points")) {
            List<@Nullable Object> row = new ArrayList<>();
            keys.forEach(key -> row.add(point.child("parameters").fields().get(key)));
            row.add(comparison.text("metric"));
            SIDES.forEach(side ->
                    OF_SIDE.forEach(figure -> row.add(point.child(side).fields().get(figure))));
            OF_POINT.forEach(field -> row.add(point.fields().get(field)));
            rows.write(row);
        }
    }
}
