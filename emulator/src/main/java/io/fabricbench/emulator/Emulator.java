package io.fabricbench.emulator;

import io.fabricbench.emulator.input.Inputs;
import io.fabricbench.emulator.parameter.Problem;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.Metric;
import io.fabricbench.emulator.run.Outline;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.emulator.run.RunFailure;
import java.util.List;
import java.util.Map;

/** Checks, outlines and emulates one resolved run. */
@SuppressWarnings("DoNotCallSuggester")
public final class Emulator {
    /** Changes whenever some run's results do, so that stored results are reused only where they still hold. */
    public static final String MODEL_VERSION = "1";

    /** The keys of a run: {@code system} (without its profile), {@code workload}, {@code faults}, {@code seed}, {@code verify}. */
    public static final Shape.Group RUN = new Shape.Group(List.of());

    /** Every key that a point may have, in the order in which points have them. */
    public static final List<Metric> METRICS = List.of();

    private Emulator() {}

    /** Everything that keeps a run from starting, beyond what {@link #RUN} declares. Found by arithmetic. */
    public static List<Problem> check(Settings run, Inputs inputs, Limits limits) {
        throw new UnsupportedOperationException();
    }

    /** The size of a run that has passed {@link #check}. */
    public static Outline outline(Settings run, Inputs inputs) {
        throw new UnsupportedOperationException();
    }

    /**
     * Emulates a run. A point is JSON data: longs, finite doubles, booleans, strings, lists and ordered maps.
     *
     * @throws RunFailure if the run does not pass {@link #check}, or cannot finish
     */
    public static List<Map<String, Object>> run(Settings run, Inputs inputs, RunControl control) {
        throw new UnsupportedOperationException();
    }
}
