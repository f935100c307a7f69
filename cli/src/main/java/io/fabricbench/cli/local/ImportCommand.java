package io.fabricbench.cli.local;

import io.fabricbench.cli.Fabricbench;
import io.fabricbench.cli.output.Cells;
import io.fabricbench.cli.output.ResultsOutput;
import io.fabricbench.cli.output.Table;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.input.Lines;
import io.fabricbench.experiment.input.Topologies;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.measurement.Hints;
import io.fabricbench.experiment.measurement.Imported;
import io.fabricbench.experiment.measurement.Measurement;
import io.fabricbench.experiment.report.TopologySummary;
import io.fabricbench.experiment.results.CsvRows;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads what real clusters printed. */
@Command(
        name = "import",
        sortOptions = false,
        description =
                "Reads benchmark output (OSU, Intel MPI Benchmarks, perftest, NetPIPE, CSV) into us and MB/s, or summarises a topology file.")
public final class ImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Benchmark outputs, or one topology file; - reads standard input.")
    private List<Path> files;

    @Mixin
    private ResultsOutput format;

    @Option(
            names = "--benchmark",
            paramLabel = "NAME",
            description = "The benchmark of a table that has no title, such as osu_bw or netpipe.")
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

    @Override
    public Integer call() {
        format.check();
        if (benchmark != null && !Names.folded(benchmark).matches("(osu|imb|ib)_\\w+|netpipe")) {
            throw new BadInput("--benchmark takes netpipe, or a name that starts with osu_, imb_ or ib_, not "
                    + Names.quoted(benchmark));
        }
        Hints hints = new Hints(benchmark == null ? null : Names.folded(benchmark), count(nodes), count(ranksPerNode));
        List<Measurement> measurements = new ArrayList<>();
        for (Path file : files) {
            List<String> lines = read(file);
            if (lines.stream().anyMatch(Topologies::recognises)) {
                if (files.size() > 1) {
                    throw new BadInput(file + " is a topology, so import it on its own");
                }
                print(TopologySummary.of(Topologies.read(file.toString(), lines)));
                return Fabricbench.DONE;
            }
            Imported imported = Imported.read(file.toString(), lines, hints);
            imported.notes().forEach(note -> spec.commandLine().getErr().println("note: " + note));
            measurements.addAll(imported.measurements());
        }
        List<Map<String, Object>> rows =
                measurements.stream().map(Measurement::toJson).toList();
        print(Map.of("measurements", rows), rows);
        return Fabricbench.DONE;
    }

    private void print(Map<String, Object> topology) {
        Map<String, Object> counts = new LinkedHashMap<>(topology);
        List<Map<String, Object>> slow = Json.mappings(topology.get("slow_links"));
        counts.remove("host_names");
        counts.put("slow_links", slow.size());
        print(topology, List.of(counts));
        if (!slow.isEmpty() && !format.json() && !format.csv()) {
            spec.commandLine().getOut().println("\nLinks below the usual rate:\n");
            print(topology, slow);
        }
    }

    private void print(Map<String, Object> document, List<Map<String, Object>> rows) {
        PrintWriter out = spec.commandLine().getOut();
        if (format.json()) {
            Json.write(document, out, true);
            out.println();
        } else if (format.csv()) {
            CsvRows csv = new CsvRows(out);
            csv.write(List.copyOf(rows.get(0).keySet()));
            rows.forEach(row -> csv.write(new ArrayList<>(row.values())));
        } else {
            Table table = new Table();
            for (Map<String, Object> row : rows) {
                Map<String, String> cells = new LinkedHashMap<>();
                row.forEach((column, value) -> cells.put(column, Cells.value(value)));
                table.add(cells);
            }
            table.print(out);
        }
    }

    private static List<String> read(Path file) {
        try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
            return new Lines(file.toString(), in).pasted();
        } catch (IOException e) {
            throw new BadInput("cannot read " + file + ": " + LocalFiles.reason(file, e));
        }
    }

    private static @Nullable Integer count(@Nullable Long given) {
        if (given != null && given > Integer.MAX_VALUE) {
            throw new BadInput(given + " is too many nodes or ranks");
        }
        return given == null ? null : given.intValue();
    }
}
