package io.fabricbench.cli.local;

import io.fabricbench.cli.Fabricbench;
import io.fabricbench.cli.output.ResultsOutput;
import io.fabricbench.emulator.Emulator;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.workload.Traits;
import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.file.LocalFiles;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.results.ExperimentResults;
import io.fabricbench.experiment.results.FlowsCsv;
import io.fabricbench.experiment.results.RunResult;
import io.fabricbench.experiment.run.TraceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs an experiment in this process. */
@Command(
        name = "run",
        description = "Runs an experiment here, with no server, and prints its results.",
        sortOptions = false)
public final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ResultsOutput output;

    @Mixin
    private ExperimentOptions experiment;

    @Mixin
    private RunOptions running;

    @Option(names = "--trace", paramLabel = "FILE", description = "Writes a timeline that ui.perfetto.dev opens.")
    private @Nullable Path trace;

    @Option(
            names = "--flows",
            paramLabel = "FILE",
            description = "Writes CSV with a row for each flow of a flows or traffic workload.")
    private @Nullable Path flows;

    @Override
    public Integer call() throws IOException {
        output.check();
        String text = experiment.read(DocumentLimits.DEFAULT.maxCharacters());
        Plan plan = experiment.plan(text);
        if (trace != null) {
            requireNotAnInput("--trace", trace, plan);
        }
        if (flows != null) {
            checkFlows(flows, plan);
        }
        try (FlowsCsv rows = flows == null ? null : new FlowsCsv(Files.newBufferedWriter(flows))) {
            return run(plan, text, rows);
        } catch (IOException e) {
            throw cannotWrite("flows", Objects.requireNonNull(flows), e);
        }
    }

    private int run(Plan plan, String text, @Nullable FlowsCsv rows) {
        try (TraceFile traceFile = trace == null ? null : new TraceFile(Files.newBufferedWriter(trace))) {
            ExperimentResults results =
                    running.run(plan, experiment.limits(), traceFile, rows).withFile(experiment.withSets(text));
            output.print(results, spec.commandLine().getOut());
            output.reportWarnings(results, spec.commandLine().getErr());
            if (results.state().equals(RunResult.SUCCEEDED)) {
                return Fabricbench.DONE;
            }
            output.reportFailures(results, spec.commandLine().getErr());
            return Fabricbench.FAILED;
        } catch (IOException e) {
            throw cannotWrite("trace", Objects.requireNonNull(trace), e);
        }
    }

    private static BadInput cannotWrite(String what, Path path, IOException e) {
        return new BadInput("cannot write the " + what + " to " + path + ": " + LocalFiles.reason(path, e));
    }

    private void checkFlows(Path path, Plan plan) throws IOException {
        requireNotAnInput("--flows", path, plan);
        if (trace != null
                && trace.toAbsolutePath()
                        .normalize()
                        .equals(path.toAbsolutePath().normalize())) {
            throw new BadInput("--flows and --trace name the same file; give each its own");
        }
        if (IntStream.range(0, plan.size())
                .noneMatch(run -> hasFlows(plan.run(run).data().get("workload")))) {
            throw new BadInput("--flows needs a workload of kind flows or traffic, and this experiment has none");
        }
    }

    private static boolean hasFlows(@Nullable Object workload) {
        Map<String, Object> keys = Json.mapping(workload);
        return keys.containsKey("jobs")
                ? Json.mappings(keys.get("jobs")).stream().anyMatch(job -> hasFlows(job.get("workload")))
                : Emulator.traits(String.valueOf(keys.get("kind")))
                        .filter(Traits::hasFlows)
                        .isPresent();
    }

    private void requireNotAnInput(String option, Path path, Plan plan) throws IOException {
        if (!Files.isRegularFile(path)) {
            return;
        }
        if (Files.exists(experiment.file()) && Files.isSameFile(path, experiment.file())) {
            throw new BadInput(option + " names the experiment itself; give it another file");
        }
        if (!plan.files().isEmpty()
                && plan.files()
                        .contains(LocalFiles.beside(path)
                                .resolve(path.toAbsolutePath().toString(), null))) {
            throw new BadInput(
                    option + " names a file that the experiment reads, and would overwrite it; give it another");
        }
    }
}
