package io.fabricbench.cli.local;

import io.fabricbench.analysis.measurement.Hints;
import io.fabricbench.analysis.measurement.Imported;
import io.fabricbench.analysis.measurement.Measurement;
import io.fabricbench.analysis.measurement.Note;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.input.NumberedLines;
import io.fabricbench.experiment.input.TopologyFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Files of benchmark output, and the hints that the user gives about them. */
final class MeasurementOptions {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "The output of OSU, Intel MPI Benchmarks, perftest, NetPIPE or nccl-tests, or CSV; - reads standard input.")
    private List<Path> files;

    @Option(
            names = "--benchmark",
            paramLabel = "NAME",
            description = "The benchmark of a table that has no title, such as osu_bw, nccl_all_reduce or netpipe.")
    private @Nullable String benchmark;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The nodes that ran, where the file does not say.")
    private @Nullable Long nodes;

    @Option(
            names = "--ranks-per-node",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The ranks on each, where the file does not say.")
    private @Nullable Long ranksPerNode;

    private final List<Note> notes = new ArrayList<>();

    List<Path> files() {
        return files;
    }

    /** The rows of every file. What was left out or assumed is printed as notes. */
    List<Measurement> read(PrintWriter err) {
        List<Measurement> rows =
                files.stream().flatMap(file -> read(file, lines(file)).stream()).toList();
        printNotes(err);
        return rows;
    }

    /** Prints the notes of all the files that have been read, with like notes merged. */
    void printNotes(PrintWriter err) {
        Note.merged(notes).forEach(note -> err.println("note: " + note));
    }

    List<Measurement> read(Path file, List<String> lines) {
        if (TopologyFiles.recognises(lines)) {
            throw new BadInput(file + " is a topology, not a benchmark's output; diagnose takes one with --topology");
        }
        Imported imported = Imported.read(file.toString(), lines, Hints.of(benchmark, nodes, ranksPerNode));
        notes.addAll(imported.notes());
        return imported.measurements();
    }

    static List<String> lines(Path file) {
        try (InputStream in = file.toString().equals("-") ? System.in : LocalFiles.stream(file)) {
            return new NumberedLines(file.toString(), in).pasted();
        } catch (IOException e) {
            throw new BadInput("cannot read " + file + ": " + LocalFiles.reason(file, e));
        }
    }
}
