package io.fabricbench.experiment.plan;

import io.fabricbench.emulator.input.Ellipsis;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.input.Inputs;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.experiment.document.Names;
import io.fabricbench.experiment.document.Place;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.resolve.Findings;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Resolver;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Checks an experiment's combinations one by one, and reports what the model finds at the line that caused it. */
final class RunValidator {
    /** Limits the work of a long sweep over a long file, which would pass the separate limits on runs and on length. */
    private static final long VALUES_PER_RUN = 2_000;

    private final Model model;
    private final Inputs inputs;
    private final PlanLimits limits;
    private final List<String> paths;
    private final int repeats;
    private final ErrorCollector errors;
    private final IdentityHashMap<Place, Findings.Unused> unused = new IdentityHashMap<>();
    private final List<Findings.Unused> unusedInOrder = new ArrayList<>();
    private final Set<String> files = new LinkedHashSet<>();
    private long values;

    RunValidator(Model model, Inputs inputs, PlanLimits limits, Grid grid, int repeats, ErrorCollector errors) {
        this.model = model;
        this.inputs = inputs;
        this.limits = limits;
        this.paths = grid.paths();
        this.repeats = repeats;
        this.errors = errors;
    }

    void weigh(Combination combination) {
        values += combination.run().findings().values() * repeats;
        long most = VALUES_PER_RUN * limits.maxRuns() + limits.document().maxCharacters();
        if (values > most) {
            errors.add(new InputError(
                    "",
                    null,
                    String.format(
                            Locale.ROOT,
                            "the runs hold more than %,d values in all; move long lists into a file, or sweep fewer values",
                            most)));
            throw errors.failure();
        }
    }

    /** Gives the warnings of a combination, which has some number among {@code all}. */
    List<String> check(Combination combination, Combinations all, int number) {
        Findings findings = combination.run().findings();
        combination.errors().forEach(errors::add);
        findings.errors().forEach(errors::add);
        files.addAll(findings.files());
        boolean laidOut = combination.errors().isEmpty();
        for (Findings.Unused key : findings.unused()) {
            // Without its profile, the kinds in a run's system are not known.
            if ((laidOut || !key.error().path().startsWith("system."))
                    && unused.putIfAbsent(key.place(), key) == null) {
                unusedInOrder.add(key);
            }
        }
        if (laidOut && findings.errors().isEmpty()) {
            Settings settings = Settings.of(combination.data(combination.seed()));
            List<InputError> problems = problems(combination, settings);
            Optional<List<String>> fallback =
                    problems.isEmpty() ? Optional.empty() : fallBack(all, number, problems.get(0));
            if (fallback.isPresent()) {
                return fallback.get();
            }
            for (InputError problem : problems) {
                InputError error =
                        combination.run().nearestPlace(problem.path()).error(problem.path(), problem.message());
                errors.addOnce(error, () -> which(combination));
            }
            return settings.warnings();
        }
        return List.of();
    }

    /** The warnings of a combination that now takes the generic library, if that mends its refusal. */
    private Optional<List<String>> fallBack(Combinations all, int number, InputError refusal) {
        List<String> warnings = new ArrayList<>();
        warnings.add(Combination.LIBRARY
                + ": this run takes the `generic` algorithms, so its times may be far from those of the profile's library. With that library, "
                + refusal.message());
        return all.fallBack(number, generic -> {
                    Settings settings = Settings.of(generic.data(generic.seed()));
                    boolean fits = problems(generic, settings).isEmpty();
                    warnings.addAll(settings.warnings());
                    return fits;
                })
                ? Optional.of(warnings)
                : Optional.empty();
    }

    /** Reports each key that no run's kind takes. A key that only some runs take is fine. */
    void finish(Resolver resolver) {
        if (!errors.isFull()) {
            unusedInOrder.stream().filter(key -> !resolver.wasUsed(key)).forEach(key -> errors.add(key.error()));
        }
    }

    List<String> files() {
        return List.copyOf(files);
    }

    private List<InputError> problems(Combination combination, Settings settings) {
        Resolved seed = combination.run().children().get("seed");
        if (seed != null
                && seed.shape() instanceof Shape.Whole range
                && combination.seed() > range.max() - (repeats - 1)) {
            return List.of(
                    new InputError("seed", "the last repeat's seed would pass " + range.max() + "; start lower"));
        }
        Resolved workload = combination.run().children().get("workload");
        Resolved sizes = workload == null ? null : workload.children().get("sizes");
        if (sizes != null && sizes.children().size() > limits.maxSizes()) {
            return List.of(new InputError(
                    "workload.sizes",
                    String.format(
                            Locale.ROOT,
                            "the run has %,d sizes, and a server can store the points of at most %,d; split them between several runs",
                            sizes.children().size(),
                            limits.maxSizes())));
        }
        return model.check(settings, inputs, limits.run());
    }

    private String which(Combination combination) {
        List<String> parts = new ArrayList<>();
        if (combination.caseName() != null) {
            parts.add("case " + Names.quoted(combination.caseName()));
        }
        combination.parameters(paths).forEach((path, value) -> {
            String text = value instanceof String name ? name : Json.text(value);
            parts.add(path + " = " + Ellipsis.atEnd(text, 60));
        });
        return parts.isEmpty() ? "" : " (first in the run with " + String.join(", ", parts) + ")";
    }
}
