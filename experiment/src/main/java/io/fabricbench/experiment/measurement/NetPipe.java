package io.fabricbench.experiment.measurement;

import io.fabricbench.experiment.document.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads NetPIPE's rows. In 3.x a megabit is 2^20 bits, and in 5.x rates are decimal. */
final class NetPipe {
    private static final Pattern CONSOLE =
            Pattern.compile("(\\d{1,15}) bytes\\s+\\d+ times -->\\s*(\\S+) Mbps in\\s+(\\S+) usec");
    private static final double MEBIBIT = Columns.MIB / 8;

    private NetPipe() {}

    /** Reads a line that 3.x prints as it runs, and says whether it was one. */
    static boolean readConsole(String line, int number, Reading reading) {
        if (!line.contains("times -->")) {
            return false;
        }
        Matcher row = CONSOLE.matcher(line.replaceAll("\\s+", " "));
        if (row.matches() && Figures.isNumber(row.group(2)) && Figures.isNumber(row.group(3))) {
            add(Long.parseLong(row.group(1)), Figures.of(row.group(3)), Figures.of(row.group(2)) * MEBIBIT, reading);
        } else {
            reading.note(
                    number,
                    "the row is cut short or rounds its size (np.out has exact ones), and is left out: "
                            + Names.quoted(line));
        }
        return true;
    }

    /** Reads a row of np.out, and says whether it was one. With no header, it is known by its rate being size over time. */
    static boolean readFile(List<String> words, int number, Reading reading) {
        if ((words.size() == 3 || words.size() == 5) && Figures.isWhole(words.get(0))) {
            boolean old = words.size() == 3;
            long size = Long.parseLong(words.get(0));
            double microseconds = old ? Figures.of(words.get(2)) * 1e6 : Figures.of(words.get(4));
            double rate = Figures.of(words.get(1)) * (old ? MEBIBIT : 125);
            // The slack allows for the three decimals of 5.x's gigabits.
            if (Math.abs(size / microseconds - rate) <= 0.03 * rate + (old ? 0.001 : 0.07)) {
                add(size, microseconds, rate, reading);
                return true;
            }
        }
        if (reading.hints().benchmark() != null) {
            reading.note(
                    number,
                    "the row's rate is not its size over its time, so it is cut short or not NetPIPE's, and is left out");
        }
        return reading.hints().benchmark() != null;
    }

    private static void add(long size, double microseconds, double megabytesPerSecond, Reading reading) {
        reading.add("netpipe", 2, size, microseconds, Measurement.MICROSECONDS);
        reading.add("netpipe", 2, size, megabytesPerSecond, Measurement.MB_S);
    }
}
