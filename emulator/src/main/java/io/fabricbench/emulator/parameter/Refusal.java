package io.fabricbench.emulator.parameter;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.input.Inputs;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Thrown while a run is planned, when values that each fit their declaration do not make sense together. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    public Refusal(Problem problem) {
        this(List.of(problem));
    }

    /** With no problems, it says that the run cannot be judged here, for want of a file. */
    public Refusal(List<Problem> problems) {
        super(
                problems.stream()
                        .map(problem -> problem.path() + ": " + problem.message())
                        .collect(Collectors.joining("\n")),
                null,
                false,
                false);
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }

    public static void ifAny(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new Refusal(problems);
        }
    }

    /** Takes a step that may be refused, adding its problems to the others so that all are reported at once. */
    public static <T> Optional<T> collect(List<Problem> problems, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Refusal refusal) {
            problems.addAll(refusal.problems);
            return Optional.empty();
        }
    }

    /** Reads the file that a parameter names. What is wrong with the file becomes a problem of that parameter. */
    public static <T> T reading(Settings settings, Parameter<String> file, Inputs inputs, Function<String, T> reader) {
        if (!inputs.has(settings.get(file))) {
            throw new Refusal(List.of());
        }
        try {
            return reader.apply(settings.get(file));
        } catch (BadInput bad) {
            throw new Refusal(settings.problem(file, String.valueOf(bad.getMessage())));
        }
    }
}
