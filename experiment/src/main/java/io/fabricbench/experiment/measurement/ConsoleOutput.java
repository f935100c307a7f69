package io.fabricbench.experiment.measurement;

import io.fabricbench.experiment.document.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the tables in what benchmarks printed, among warnings, prompts and the prefixes of ranks. */
final class ConsoleOutput {
    private static final Pattern RANK_PREFIX = Pattern.compile(
            "^\\s*+(\\[\\d+,\\d+](\\[[^]]*])?<std(out|err)>:|\\[[\\w.-]+@\\d+,\\d+]<std(out|err)>:|\\[\\d+]|\\d+:(?!\\d\\d:))");
    private static final Pattern RANKS =
            Pattern.compile("#\\s*#processes\\s*=\\s*([1-9]\\d{0,7})|.*\\[\\s*pairs:\\s*([1-9]\\d{0,7}).*");
    private static final Pattern INTEL_VERSION =
            Pattern.compile("Intel ?\\(R\\) MPI Benchmarks?(?: Suite)? V?(\\d{1,4})");

    private final Reading reading;
    private @Nullable String title;
    private @Nullable Integer ranks;
    private @Nullable ResultTable table;

    /** Whether the title has had its table, so that another header needs a title of its own. */
    private boolean titleSpent;

    /** What Intel's benchmarks mean by a megabyte, in millions of bytes, or 0 while that is unknown. */
    private double intelMegabyte;

    ConsoleOutput(Reading reading) {
        this.reading = reading;
    }

    void read(List<String> lines) {
        for (int number = 1; number <= lines.size(); number++) {
            String line =
                    RANK_PREFIX.matcher(lines.get(number - 1)).replaceFirst("").strip();
            if (line.isEmpty() || NetPipe.readConsole(line, number, reading)) {
                continue;
            }
            if (Character.isDigit(line.charAt(0))) {
                row(List.of(line.split("\\s+")), number);
            } else {
                text(line, number);
            }
        }
        endTable();
    }

    private void text(String line, int number) {
        String named = Titles.benchmark(line);
        Columns header = Columns.parse(line);
        Matcher count = RANKS.matcher(line);
        Matcher version = INTEL_VERSION.matcher(line);
        if (named != null) {
            endTable();
            title = named;
            titleSpent = false;
            ranks = null;
        } else if (header != null) {
            endTable();
            String benchmark = title == null || titleSpent ? reading.hints().benchmark() : title;
            if (benchmark == null) {
                throw reading.error(
                        number,
                        "this table has no title; paste it too, or name the benchmark, as in --benchmark osu_bw");
            }
            table = new ResultTable(benchmark, ranks, header, number, reading);
        } else if (count.matches()) {
            ranks = count.group(1) != null ? Integer.parseInt(count.group(1)) : 2 * Integer.parseInt(count.group(2));
            titleSpent = false;
        } else if (version.find()) {
            endTable();
            intelMegabyte = Integer.parseInt(version.group(1)) >= 2018 ? 1 : Columns.MIB;
        } else if (line.matches("#\\s*(Datatype|MODE)\\b.*")) {
            titleSpent = false;
        } else if (line.matches("(?i)#\\s*(size|bytes)\\s.*")) {
            endTable();
            reading.note(number, "this header names no latency or bandwidth, so its table is left out");
        } else if (table != null && line.matches(".*\\s\\d+\\s{2,}\\d+\\.\\d+|-\\d.*")) {
            reading.note(number, "a row seems to be mixed with other text, and is left out: " + Names.quoted(line));
        }
    }

    private void row(List<String> words, int number) {
        String hint = reading.hints().benchmark();
        if (table != null) {
            titleSpent |= table.add(words, number);
        } else if (words.size() < 2 || !words.stream().allMatch(Figures::isNumber)) {
            if ("netpipe".equals(hint) || title != null) {
                reading.note(
                        number, "this is no row of a table, and is left out: " + Names.quoted(String.join(" ", words)));
            }
        } else if (title == null
                && (hint == null || hint.equals("netpipe"))
                && NetPipe.readFile(words, number, reading)) {
            return;
        } else {
            String benchmark = title == null ? hint : title;
            if (benchmark == null || !benchmark.startsWith("osu_") || words.size() != 2) {
                throw reading.error(
                        number,
                        "these figures have no header that says what they are; paste it too, or give --benchmark with netpipe or an OSU benchmark");
            }
            table = new ResultTable(
                    benchmark,
                    ranks,
                    new Columns(List.of("size", benchmark.contains("bw") ? "mb/s" : "latency[us]")),
                    number,
                    reading);
            row(words, number);
        }
    }

    private void endTable() {
        if (table != null) {
            intelMegabyte = table.finish(intelMegabyte);
            table = null;
        }
    }
}
