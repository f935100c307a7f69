package io.fabricbench.analysis.curve;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.input.Inputs;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.experiment.document.KeyPaths;
import io.fabricbench.experiment.file.FileResolver;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.plan.Plan;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.experiment.plan.Planner;
import io.fabricbench.experiment.resolve.Resolved;
import io.fabricbench.experiment.resolve.Shapes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the user gave a {@link Testbed}: a profile and overrides. Both are text, which is parsed once for each kind of
 * workload. Any thread may use it.
 */
final class Setup {
    static final String WORKLOAD = "workload.";

    /** The curve that is planned when only the system is of interest. */
    static final Curve SMALLEST = new Curve("osu_latency", 2, 1, "us", List.of(new Curve.Sample(1, 1)));

    /** What a user may set. The workload's other keys come from the measured curve. */
    private static final Pattern SETTABLE = Pattern.compile(
            "system\\.(?!profile$).+|workload\\.(?!(kind|sizes|nodes|ranks_per_node)$).+|faults(\\..+)?|seed");

    final ProfileCopy profile;
    /** The overrides, as {@code PATH=VALUE}. */
    final List<String> sets;

    final FileResolver files;
    final Limits limits;

    private final Map<String, Parsed> byKind = new ConcurrentHashMap<>();

    record Parsed(Resolved run, Inputs inputs, List<String> files) {}

    Setup(ProfileCopy profile, List<String> sets, FileResolver files, Limits limits) {
        this.profile = profile;
        this.sets = sets;
        this.files = files;
        this.limits = limits;
    }

    Setup within(Limits others) {
        return new Setup(profile, sets, files, others);
    }

    /** @throws BadInput if one of the further overrides is wrong */
    Setup with(List<String> more) {
        for (String set : more) {
            if (set.indexOf('=') > 0 && !SETTABLE.matcher(path(set)).matches()) {
                throw new BadInput(
                        new InputError(
                                path(set),
                                null,
                                "this cannot be set here; set keys of `system`, as in system.adapter.rails=2, or `workload.window`"));
            }
        }
        Setup changed =
                new Setup(profile, Stream.concat(sets.stream(), more.stream()).toList(), files, limits);
        changed.parsed(SMALLEST);
        return changed;
    }

    /** This without the overrides of some paths. */
    Setup without(Set<String> paths) {
        return new Setup(
                profile, sets.stream().filter(set -> !paths.contains(path(set))).toList(), files, limits);
    }

    /** Whether one of the user's overrides gives the value at a path. */
    boolean isSetByUser(String path) {
        Resolved value = parsed(SMALLEST).run().at(KeyPaths.split(path));
        return (value != null && value.place().origin().isExperiment())
                || sets.stream().anyMatch(set -> path(set).equals(path));
    }

    /** The keys of the workload that come from a measured curve. */
    static Map<String, Object> workloadKeys(Curve curve) {
        WorkloadMapping workload = curve.workload();
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(
                "sizes",
                curve.samples().stream()
                        .map(sample -> workload.sizeFor(curve, sample.sizeBytes()))
                        .toList());
        keys.put("nodes", (long) workload.nodes());
        keys.put("ranks_per_node", (long) workload.ranksPerNode());
        keys.keySet().removeIf(key -> !workload.takes(key));
        return keys;
    }

    Parsed parsed(Curve curve) {
        return byKind.computeIfAbsent(
                curve.workload().kind(),
                kind -> parse(curve.with(curve.samples().subList(0, 1))));
    }

    private Parsed parse(Curve curve) {
        WorkloadMapping workload = curve.workload();
        Map<String, Object> keys = workloadKeys(curve);
        keys.put("kind", workload.kind());
        String text = Json.text(Map.of("system", Map.of("profile", "testbed"), "workload", keys));
        // This run only stands for its kind. Each curve is held to the limits when it is checked or emulated.
        Limits held = curve.equals(SMALLEST) ? limits : new Limits(Long.MAX_VALUE, Long.MAX_VALUE);
        PlanLimits planLimits = new PlanLimits(PlanLimits.DEFAULT.document(), PlanLimits.DEFAULT.maxRuns(), held);
        try {
            Plan plan = new Planner(Model.EMULATOR, planLimits, files, unused -> Optional.of(profile.text()))
                    .plan(
                            text,
                            sets.stream().filter(set -> applies(set, workload)).toList());
            return new Parsed(plan.run(0).resolved(), plan.inputs(), plan.files());
        } catch (BadInput e) {
            // The line numbers are those of a text that the user has never seen.
            throw new BadInput(e.errors().stream()
                    .map(error -> new InputError(error.path(), error.message()))
                    .toList());
        }
    }

    /** Whether an override concerns a workload. One whose key no workload has is kept, so that it is reported. */
    private static boolean applies(String set, WorkloadMapping workload) {
        if (!set.startsWith(WORKLOAD) || set.indexOf('=') < 0) {
            return true;
        }
        String key = KeyPaths.split(path(set)).get(1);
        return workload.takes(key)
                || Shapes.children(Shapes.at(Model.EMULATOR.declarations(), "workload"), key)
                        .isEmpty();
    }

    private static String path(String set) {
        return set.substring(0, set.indexOf('=')).strip();
    }
}
