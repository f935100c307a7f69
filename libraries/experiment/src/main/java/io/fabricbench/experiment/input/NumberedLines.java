package io.fabricbench.experiment.input;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.UserText;
import io.fabricbench.experiment.file.FileUnavailable;
import io.fabricbench.experiment.quantity.Quantities;
import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a user's file, streamed, with errors that name the file and the line. What pasting adds to a line is
 * removed: a mail's quoting, a terminal's colours and invisible characters.
 */
public final class NumberedLines {
    private static final int LONGEST_LINE = 16 << 20;
    private static final int MOST_CHARACTERS_HELD = 128 << 20;
    private static final int LINE_OVERHEAD = 40;
    private static final Pattern DECORATION =
            Pattern.compile("^\\s*+(?:> ?)++|\\e\\[[0-9;]*+[mK]|[\\x1A\\u200B\\uFEFF]");
    private static final Pattern ODD_SPACE = Pattern.compile("\\p{Z}");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private final String name;
    private final LineNumberReader reader;
    private int charactersInLine;

    public NumberedLines(String name, InputStream in) {
        this(name, decode(name, in));
    }

    public NumberedLines(String name, List<String> lines) {
        this(name, new StringReader(String.join("\n", lines)));
    }

    private NumberedLines(String name, Reader text) {
        this.name = name;
        this.reader = new LineNumberReader(new ProxyReader(text) {
            @Override
            protected void afterRead(int characters) {
                charactersInLine += characters;
                if (charactersInLine > LONGEST_LINE) {
                    throw error(number() + 1, "the line is too long");
                }
            }
        });
    }

    /** The next line, or null at the end. */
    public @Nullable String next() {
        charactersInLine = 0;
        try {
            String line = reader.readLine();
            return line == null || isPlain(line) ? line : cleaned(line);
        } catch (BadInput bad) {
            throw bad;
        } catch (IOException | RuntimeException e) {
            throw new FileUnavailable(name, e);
        }
    }

    /** All the remaining lines, for a format that is not read as a stream. */
    public List<String> pasted() {
        List<String> all = new ArrayList<>();
        long characters = 0;
        for (String line = next(); line != null; line = next()) {
            characters += line.length() + LINE_OVERHEAD;
            if (characters > MOST_CHARACTERS_HELD) {
                throw error("the file is too long");
            }
            all.add(line);
        }
        return all;
    }

    public String name() {
        return name;
    }

    /** The number of the line last read, from 1. */
    public int number() {
        return reader.getLineNumber();
    }

    /** An error of the line last read. */
    public BadInput error(String cause) {
        return error(number(), cause);
    }

    /** An error of some line, or of the whole file if the line is 0. */
    public BadInput error(int line, String cause) {
        return error(name, line, cause);
    }

    static BadInput error(String file, int line, String cause) {
        return new BadInput(file + (line > 0 ? ", line " + line : "") + ": " + cause + UserText.encodingAdvice(cause));
    }

    /** A line's words, without what follows a {@code #}. */
    public static List<String> words(String line) {
        int comment = line.indexOf('#');
        String text = (comment < 0 ? line : line.substring(0, comment)).strip();
        return text.isEmpty() ? List.of() : List.of(SPACES.split(text));
    }

    /** A word of the line last read, as a whole number within bounds. */
    long whole(String word, String what, long min, long max) {
        return whole(name, number(), word, what, min, max);
    }

    static long whole(String file, int line, String word, String what, long min, long max) {
        long value;
        try {
            value = Quantities.whole(word, Unit.NONE);
        } catch (BadInput e) {
            throw error(file, line, what + " must be a whole number, not " + Names.quoted(word));
        }
        if (value < min || value > max) {
            throw error(file, line, what + " must be from " + min + " to " + max + ", not " + value);
        }
        return value;
    }

    private static Reader decode(String name, InputStream in) {
        try {
            return UserText.reader(in);
        } catch (IOException | RuntimeException e) {
            throw new FileUnavailable(name, e);
        }
    }

    /** Spares the millions of lines of a schedule the patterns. */
    private static boolean isPlain(String line) {
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '>' || c > '~' || (c < ' ' && c != '\t')) {
                return false;
            }
        }
        return true;
    }

    private String cleaned(String line) {
        if (line.indexOf(0) >= 0) {
            throw error("this is not text; save the file as UTF-8, and unpack it if it is compressed");
        }
        return DECORATION.matcher(ODD_SPACE.matcher(line).replaceAll(" ")).replaceAll("");
    }
}
