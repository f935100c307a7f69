package io.fabricbench.experiment.document;

import io.fabricbench.emulator.input.Ellipsis;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Compares names as users spell them, and suggests the one that they meant. */
public final class Names {
    private static final int LONGEST_SHOWN = 80;
    private static final int MOST_LISTED = 100;

    private Names() {}

    /** Names of kinds and profiles ignore case, and treat {@code -} and {@code _} alike. */
    public static String folded(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    }

    /** The known spelling of a name, if it has one. */
    public static @Nullable String find(String name, Collection<String> known) {
        if (known.contains(name)) {
            return name;
        }
        String folded = folded(name);
        return known.stream()
                .filter(each -> folded(each).equals(folded))
                .findFirst()
                .orElse(null);
    }

    /** A user's text within a message: short, and without characters that a terminal would act on. */
    public static String quoted(String text) {
        return "`" + shortened(text) + "`";
    }

    /** A user's text, shortened and without control characters. */
    public static String shortened(String text) {
        return Ellipsis.atEnd(text, LONGEST_SHOWN).replaceAll("\\p{Cc}", " ");
    }

    /**
     * The end of an error about an unknown name: "did you mean …?" if a known name is close, or else a list of them.
     */
    public static String hint(String name, Collection<String> known) {
        String closest = closest(name, known);
        if (closest != null) {
            return "did you mean " + quoted(closest) + "?";
        }
        String listed = known.stream().limit(MOST_LISTED).map(Names::shortened).collect(Collectors.joining(", "));
        return known.isEmpty()
                ? "remove it"
                : "use one of " + listed + (known.size() > MOST_LISTED ? " and others" : "");
    }

    public static @Nullable String closest(String name, Collection<String> known) {
        String folded = folded(name);
        if (folded.length() > LONGEST_SHOWN) {
            return null;
        }
        String best = null;
        int least = Math.max(1, folded.length() / 3) + 1;
        for (String each : known) {
            int distance = new DamerauLevenshteinDistance(least - 1).apply(folded, folded(each));
            if (distance >= 0) {
                if (distance == 0) {
                    return each;
                }
                least = distance;
                best = each;
            }
        }
        if (best != null || folded.length() < 3) {
            return best;
        }
        List<String> containing =
                known.stream().filter(each -> folded(each).contains(folded)).toList();
        return containing.size() == 1 ? containing.get(0) : null;
    }
}
