package io.fabricbench.cli.remote;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.quantity.Amounts;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How much worse than its baseline a point may be. Where neither way is better, any change counts. */
record Threshold(double percent) {
    private static final int MOST_NAMED = 10;
    /** So that a point that is worse by exactly the threshold passes, however its ratio was rounded. */
    private static final double ROUNDING = 1e-9;

    static Threshold of(String text) {
        Matcher number =
                Pattern.compile("(\\d{1,9}(\\.\\d{0,9})?|\\.\\d{1,9}) ?%?").matcher(text.strip());
        if (!number.matches()) {
            throw new BadInput("--threshold takes a percentage of 0 or more, as in 5%, not " + Names.quoted(text));
        }
        return new Threshold(Double.parseDouble(number.group(1)));
    }

    /** Says why not, or that it is. A run without results might hide anything, so it never passes. */
    boolean isMet(Document comparison, Function<Document, String> place, PrintWriter err) {
        String better = comparison.text("better");
        List<Document> points = comparison.children("points");
        List<Document> past = points.stream()
                .filter(point -> lossPercent(point, better) > percent + ROUNDING)
                .sorted(Comparator.comparingDouble(point -> -lossPercent(point, better)))
                .toList();
        long missing = Stream.of("baseline", "candidate")
                .map(comparison::child)
                .mapToLong(side -> side.number("failed_runs") + side.number("unfinished_runs"))
                .sum();
        String limit = (better.isEmpty() ? "changed" : "worse") + " by more than " + Amounts.plain(percent) + "%";
        if (!past.isEmpty()) {
            err.println("Threshold not met: " + past.size() + " of " + points.size() + " points " + limit + ".");
            past.stream()
                    .limit(MOST_NAMED)
                    .forEach(point -> err.println("  " + place.apply(point) + ": " + ComparisonText.change(point)));
        } else if (missing > 0) {
            err.println("Threshold not met: " + missing + " of the runs failed or did not finish.");
        } else {
            err.println("Threshold met: 0 of " + points.size() + " points " + limit + ".");
        }
        return past.isEmpty() && missing == 0;
    }

    /** Infinite for any loss against a baseline of 0. */
    private static double lossPercent(Document point, String better) {
        double baseline = point.child("baseline").real("mean");
        double rise = point.child("candidate").real("mean") - baseline;
        double loss = better.isEmpty() ? Math.abs(rise) : better.equals("lower") ? rise : -rise;
        return loss <= 0 ? 0 : 100 * loss / Math.abs(baseline);
    }
}
