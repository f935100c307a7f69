package io.fabricbench.emulator.workload.application;

import io.fabricbench.emulator.collective.CollectiveSpec;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Traffic;
import io.fabricbench.emulator.workload.GridLines;
import io.fabricbench.emulator.workload.Layout;
import io.fabricbench.emulator.workload.Repetition;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Stage;
import io.fabricbench.emulator.workload.Traits;
import io.fabricbench.emulator.workload.Trial;
import io.fabricbench.emulator.workload.Workload;
import io.fabricbench.emulator.workload.WorkloadKind;
import io.fabricbench.emulator.workload.application.ApplicationStep.Overlap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every rank goes through the same steps, some number of times, with no barrier but those among the steps.
 *
 * @param stages in order, each with the steps that run at once
 */
public record Application(Layout layout, Repetition repetition, List<List<ApplicationStep>> stages)
        implements Workload {
    private static final List<Shape.Kind> SIMPLE_STEPS = Stream.of(
                    List.of(Computing.KIND, Halo.KIND), CollectiveStep.KINDS, List.of(Alltoallv.KIND))
            .flatMap(List::stream)
            .toList();
    private static final Parameter<List<Settings>> OVERLAPPING = Parameter.of(
                    "steps",
                    "The steps that overlap",
                    new Shape.ListOf<>(new Shape.Kinds(List.of(), SIMPLE_STEPS, null), 1, 16))
            .mandatory();
    private static final Parameter<Boolean> ASYNC_PROGRESS = Parameter.flag(
            "async_progress",
            "Whether MPI makes progress while the rank computes, as with a progress thread on a spare core. If not, only the messages that are under way when the computing starts are hidden",
            true);
    private static final Shape.Kind PARALLEL = new Shape.Kind(
            "parallel",
            "Steps that start together, as non-blocking calls. It ends when they all have",
            List.of(OVERLAPPING, ASYNC_PROGRESS));
    private static final Parameter<List<Settings>> STEPS = Parameter.of(
                    "steps",
                    "One iteration",
                    new Shape.ListOf<>(
                            new Shape.Kinds(
                                    List.of(),
                                    Stream.concat(SIMPLE_STEPS.stream(), Stream.of(PARALLEL))
                                            .toList(),
                                    null),
                            1,
                            1000))
            .mandatory();

    public static final WorkloadKind KIND = WorkloadKind.of(
            "application",
            "A loop of computing, halo exchanges and collectives",
            new Traits(Traits.Style.PROGRAM, Traits.Api.MPI, Traits.Ranks.ANY, Results.ITERATION),
            Application::plan,
            STEPS,
            Layout.NODES,
            Layout.RANKS_PER_NODE,
            Layout.PLACEMENT,
            Repetition.ITERATIONS,
            Repetition.WARMUP);

    private static Workload plan(Settings settings, WorkloadKind.Context context) {
        Layout layout = Layout.of(settings);
        List<InputError> problems = new ArrayList<>();
        List<List<ApplicationStep>> stages = new ArrayList<>();
        for (Settings stage : settings.get(STEPS)) {
            boolean parallel = stage.kind().equals(PARALLEL.name());
            Overlap overlap = !parallel
                    ? Overlap.NONE
                    : stage.get(ASYNC_PROGRESS) ? Overlap.ASYNC_PROGRESS : Overlap.NO_ASYNC_PROGRESS;
            List<ApplicationStep> steps = new ArrayList<>();
            for (Settings step : parallel ? stage.get(OVERLAPPING) : List.of(stage)) {
                BadInput.collect(problems, () -> step(step, layout, context.collectives(), overlap))
                        .ifPresent(steps::add);
            }
            stages.add(steps);
        }
        BadInput.ifAny(problems);
        return new Application(layout, Repetition.of(settings, 3), stages);
    }

    private static ApplicationStep step(Settings step, Layout layout, CollectiveSpec collectives, Overlap overlap) {
        return switch (step.kind()) {
            case "compute" -> new Computing(step, layout.ranks(), overlap);
            case "halo" -> Halo.plan(step, layout.ranks(), collectives.roundPs());
            case "alltoallv" -> new Alltoallv(step, GridLines.of(step, layout));
            default -> new CollectiveStep(step, GridLines.of(step, layout), collectives, overlap);
        };
    }

    @Override
    public int points() {
        return 1;
    }

    @Override
    public Traffic traffic(int point) {
        return portions().stream().map(Portion::traffic).reduce(Traffic.NONE, Traffic::plus);
    }

    @Override
    public List<Portion> portions() {
        return stages.stream()
                .flatMap(List::stream)
                .map(step -> new Portion(
                        step.settings().path(),
                        "this " + step.settings().kind() + " step",
                        step.traffic().times(repetition.total())))
                .toList();
    }

    @Override
    public boolean keepsItsOwnBreakdown() {
        return true;
    }

    @Override
    public Trial prepare(int point, Stage stage) {
        return new ApplicationTrial(stage.world(), stage.random(), repetition, stages);
    }
}
