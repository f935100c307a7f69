package io.fabricbench.cli.output;

import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.report.Value;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints profiles from their JSON, which is the same here and on a server. */
public final class ProfileOutput {
    private ProfileOutput() {}

    public static void list(Map<String, Object> listing, PrintWriter out) {
        Table table = new Table();
        for (Map<String, Object> each : Json.mappings(listing.get("items"))) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("name", text(each, "name"));
            row.put("owner", text(each, "owner"));
            row.put("description", text(each, "description").split("(?<=\\.) ", 2)[0]);
            table.add(row);
        }
        table.print(out);
    }

    public static void one(Map<String, Object> profile, boolean explain, PrintWriter out) {
        out.println(text(profile, "name") + ": " + text(profile, "description"));
        if (profile.get("owner") != null) {
            out.println("Owner: " + text(profile, "owner"));
        }
        if (profile.get("sources") instanceof List<?> sources) {
            sources.forEach(source -> out.println("Source: " + Cells.text(String.valueOf(source))));
        }
        out.println();
        print(Json.mappings(profile.get("values")), explain, out);
    }

    public static void values(List<Value> values, boolean explain, PrintWriter out) {
        print(values.stream().map(Value::toJson).toList(), explain, out);
    }

    private static void print(List<Map<String, Object>> values, boolean explain, PrintWriter out) {
        Table table = new Table();
        for (Map<String, Object> value : values) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("path", text(value, "path"));
            row.put("value", text(value, "text"));
            row.put("origin", text(value, "origin"));
            row.put("meaning", explain ? text(value, "meaning") : "");
            table.add(row);
        }
        table.print(out);
    }

    private static String text(Map<String, Object> json, String key) {
        return Cells.text(Objects.toString(json.get(key), ""));
    }
}
