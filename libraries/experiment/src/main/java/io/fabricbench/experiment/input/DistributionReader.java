package io.fabricbench.experiment.input;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.SizeDistribution;
import io.fabricbench.emulator.workload.Sizes;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.quantity.Amounts;
import io.fabricbench.experiment.quantity.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a distribution of flow sizes as HPCC writes them: a size in bytes and a cumulative percent on each line. */
final class DistributionReader {
    private static final int MOST_POINTS = 100_000;
    private static final String FORM =
            "each line gives a size in bytes and the percent of flows that are no larger, as in `10000 15`";

    /** Two cells, which may be quoted, and any empty ones after them. */
    private static final Pattern CSV_LINE = Pattern.compile("\"?([^ ,;\"]+)\"? ?[,;] ?\"?([^ ,;\"]+)\"?[ ,;]*");

    private static final Pattern EMPTY_CELLS = Pattern.compile("[,;]*");

    private DistributionReader() {}

    static SizeDistribution read(NumberedLines lines) {
        List<SizeDistribution.Point> points = new ArrayList<>();
        int lastLine = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            List<String> words = NumberedLines.words(line);
            if (words.stream().allMatch(EMPTY_CELLS.asMatchPredicate())) {
                continue;
            }
            if (points.isEmpty() && Character.isLetter(words.get(0).charAt(0))) {
                // It is not skipped, since it may name another unit.
                throw lines.error("this looks like a heading; put a # before it, and check that " + FORM);
            }
            SizeDistribution.Point point = point(columns(words), lines);
            if (points.isEmpty()) {
                // A first line above 0% gives that share of the flows its very size.
                points.add(new SizeDistribution.Point(point.sizeBytes(), 0));
            }
            SizeDistribution.Point before = points.get(points.size() - 1);
            if (point.sizeBytes() < before.sizeBytes() || point.percent() < before.percent()) {
                throw lines.error(
                        "the %s is lower than on line %d; sizes rise, and each percent includes the lines before it"
                                .formatted(point.sizeBytes() < before.sizeBytes() ? "size" : "percent", lastLine));
            }
            if (points.size() > MOST_POINTS) {
                throw lines.error("a distribution may have at most 100,000 lines");
            }
            points.add(point);
            lastLine = lines.number();
        }
        if (points.isEmpty()) {
            throw lines.error(0, "the file has no sizes; " + FORM);
        }
        double reached = points.get(points.size() - 1).percent();
        if (reached < 100) {
            throw lines.error(
                    lastLine,
                    "the distribution ends at %s%% and must reach 100%%; %s"
                            .formatted(
                                    Amounts.plain(reached),
                                    reached == 1
                                            ? "if these are fractions, multiply them by 100"
                                            : "add a line for the largest size"));
        }
        return new SizeDistribution(List.copyOf(points));
    }

    /** A line's two columns as a spreadsheet saves them, or else its words. */
    private static List<String> columns(List<String> words) {
        Matcher csv = CSV_LINE.matcher(String.join(" ", words));
        return csv.matches() ? List.of(csv.group(1), csv.group(2)) : words;
    }

    private static SizeDistribution.Point point(List<String> columns, NumberedLines lines) {
        if (columns.size() != 2) {
            throw lines.error(FORM + ", and nothing else");
        }
        return new SizeDistribution.Point(
                number(columns.get(0), "a size", Sizes.SIZE.max(), lines),
                number(columns.get(1).replaceFirst("%$", ""), "a percent", 100, lines));
    }

    private static double number(String word, String what, long max, NumberedLines lines) {
        double value;
        try {
            value = Quantities.number(word).doubleValue();
        } catch (BadInput e) {
            throw lines.error("%s must be a plain number, not %s; %s".formatted(what, Names.quoted(word), FORM));
        }
        if (value < 0 || value > max) {
            throw lines.error("%s must be from 0 to %d, not %s; %s".formatted(what, max, Names.quoted(word), FORM));
        }
        return value;
    }
}
