package io.fabricbench.emulator.input;

/** Shortens a user's text for display. Lengths are in code points, so no surrogate pair is split. */
public final class Ellipsis {
    private Ellipsis() {}

    /** The first {@code longest} characters, and "..." if there are more. */
    public static String atEnd(String text, int longest) {
        return inMiddle(text, longest, longest, 0);
    }

    /** A text of up to {@code longest} characters whole. Of a longer one, its head and its tail with "..." between. */
    public static String inMiddle(String text, int longest, int head, int tail) {
        if (text.codePointCount(0, text.length()) <= longest) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, head)) + "..."
                + text.substring(text.offsetByCodePoints(text.length(), -tail));
    }
}
