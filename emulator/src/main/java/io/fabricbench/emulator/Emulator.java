package io.fabricbench.emulator;

import io.fabricbench.emulator.cluster.CostEstimate;
import io.fabricbench.emulator.cluster.PointRunner;
import io.fabricbench.emulator.cluster.RunPlan;
import io.fabricbench.emulator.cluster.Workloads;
import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.InputError;
import io.fabricbench.emulator.input.Inputs;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Metric;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.RunFailure;
import io.fabricbench.emulator.workload.Results;
import io.fabricbench.emulator.workload.Traits;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks, outlines and emulates one resolved run. */
public final class Emulator {
    /** Changes whenever some run's results do, so that stored results are reused only where they still hold. */
    public static final String MODEL_VERSION = "5";

    /** The keys of a run: its system (without the profile), workload, faults, seed, fidelity, and whether to verify. */
    public static final Shape.Group RUN = RunPlan.RUN;

    /** Every key that a point may have, in the order in which points have them. */
    public static final List<Metric> METRICS = Results.ALL;

    private Emulator() {}

    /** What a kind of workload does and measures. It is empty for an unknown kind, and for {@code jobs}. */
    public static Optional<Traits> traits(String workloadKind) {
        return Workloads.traits(workloadKind);
    }

    /** The errors that keep a run from starting, beyond those of {@link #RUN}'s declarations. Nothing is emulated. */
    public static List<InputError> check(Settings run, Inputs inputs, Limits limits) {
        try {
            RunPlan plan = RunPlan.of(run, inputs);
            return CostEstimate.of(plan).problems(plan, limits);
        } catch (BadInput refusal) {
            return refusal.errors();
        }
    }

    /** The size of a run that has passed {@link #check}: all zeros if it depends on a file that cannot be read here. */
    public static Outline outline(Settings run, Inputs inputs) {
        try {
            RunPlan plan = RunPlan.of(run, inputs);
            return CostEstimate.of(plan).outline(plan);
        } catch (BadInput refusal) {
            return new Outline(0, 0, 0, 0, 0, 0);
        }
    }

    /**
     * Emulates a run. A point is JSON data: longs, finite doubles, booleans, strings, lists and ordered maps.
     *
     * @throws RunFailure if the run does not pass {@link #check}, or cannot finish
     */
    public static List<Map<String, Object>> run(Settings run, Inputs inputs, RunControl control) {
        try {
            RunPlan plan = RunPlan.of(run, inputs);
            CostEstimate estimate = CostEstimate.of(plan);
            BadInput.ifAny(estimate.problems(plan, control.limits()));
            return PointRunner.run(plan, estimate, control);
        } catch (BadInput refusal) {
            throw new RunFailure(
                    refusal.errors().isEmpty()
                            ? "A file that the run names is not available."
                            : String.valueOf(refusal.getMessage()));
        }
    }
}
