package io.fabricbench.experiment.report;

import io.fabricbench.emulator.run.Outline;
import io.fabricbench.experiment.json.Fields;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlannedRun;
import io.fabricbench.experiment.quantity.Amounts;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Shapes;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The document of {@code describe}: what each run would be, found without running it. */
public final class Description {
    private Description() {}

    public static Map<String, Object> of(Plan plan) {
        return of(plan, plan.size());
    }

    /** Its {@code runs} are the first {@code maxRuns}, as an {@link Iterable} that makes each when it is reached. */
    public static Map<String, Object> of(Plan plan, int maxRuns) {
        Iterable<Map<String, Object>> runs = () -> IntStream.range(0, Math.min(maxRuns, plan.size()))
                .mapToObj(index -> run(plan, plan.run(index)))
                .iterator();
        return new Fields()
                .with("name", plan.name())
                .with("description", plan.description())
                .with("tags", plan.tags())
                .with("total_runs", plan.size())
                .with("runs", runs)
                .map();
    }

    private static Map<String, Object> run(Plan plan, PlannedRun run) {
        // A file that is too large to read here leaves the size of the run unknown.
        Outline outline = run.files().stream().allMatch(plan.inputs()::has) ? plan.outline(run) : null;
        Map<String, Resolved> sections = run.resolved().children();
        return new Fields()
                .with("index", run.index())
                .with("case", run.caseName())
                .with("parameters", run.parameters())
                .with("seed", run.seed())
                .with("system", withOrigins(Objects.requireNonNull(sections.get("system"))))
                .with(
                        "workload",
                        Objects.requireNonNull(sections.get("workload")).shown(false))
                .with(
                        "topology",
                        outline == null
                                ? null
                                : new Fields()
                                        .with("hosts", outline.hosts())
                                        .with("switches", outline.switches())
                                        .with("links", outline.links())
                                        .map())
                .with(
                        "estimate",
                        outline == null
                                ? null
                                : new Fields()
                                        .with("points", outline.points())
                                        .with("events", outline.estimatedEvents())
                                        .with("memory_bytes", outline.estimatedMemoryBytes())
                                        .map())
                .map();
    }

    private static Map<String, Object> withOrigins(Resolved value) {
        Fields fields = new Fields();
        if (value.data() instanceof Map<?, ?>) {
            value.children().forEach((key, child) -> fields.with(key, withOrigins(child)));
            return fields.map();
        }
        return fields.with("value", value.shown(false))
                .with("unit", Amounts.unitName(Shapes.unit(value.shape())))
                .with("origin", value.place().origin().label())
                .map();
    }
}
