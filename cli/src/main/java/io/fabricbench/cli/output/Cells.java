package io.fabricbench.cli.output;

import io.fabricbench.experiment.json.Json;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON values as the cells of a table. */
public final class Cells {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Cells() {}

    /** Text on one line, without the characters that a terminal would act on. */
    public static String text(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    /** A value for reading: whole numbers grouped, and others to at least three figures. */
    public static String value(@Nullable Object value) {
        if (value instanceof Double real) {
            double size = Math.abs(real);
            return String.format(
                    Locale.ROOT, size >= 100_000 ? "%,.0f" : size >= 1 || size == 0 ? "%,.2f" : "%.3g", real);
        }
        if (value instanceof Number whole) {
            return String.format(Locale.ROOT, "%,d", whole.longValue());
        }
        return value == null ? "" : text(value instanceof String given ? given : Json.text(value));
    }
}
