package io.fabricbench.emulator.input;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a user's input. The message says how to fix it.
 *
 * @param path the dotted path of the key to change, or empty if the error concerns the whole input
 * @param line the key's line, counted from 1, where it is known
 */
public record InputError(String path, @Nullable Integer line, String message) {
    private static final int LONGEST_PATH = 300;
    private static final int LONGEST_LINE = 2_000;

    public InputError {
        path = abridged(path, LONGEST_PATH).replaceAll("\\p{Cc}", " ");
        message = abridged(message);
    }

    /** Cuts the middle out of each line that quotes too much of a user's text. Its ends give the cause and the remedy. */
    public static String abridged(String message) {
        return message.length() <= LONGEST_LINE
                ? message
                : message.lines().map(line -> abridged(line, LONGEST_LINE)).collect(Collectors.joining("\n"));
    }

    private static String abridged(String text, int longest) {
        return Ellipsis.inMiddle(text, longest, longest / 8, longest / 8);
    }

    public InputError(String path, String message) {
        this(path, null, message);
    }

    @Override
    public String toString() {
        return (line == null ? "" : "line " + line + ": ") + (path.isEmpty() ? "" : path + ": ") + message;
    }
}
