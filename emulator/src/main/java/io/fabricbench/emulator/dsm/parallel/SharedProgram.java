package io.fabricbench.emulator.dsm.parallel;

import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.SharedArray;
import io.fabricbench.emulator.dsm.Step;
import io.fabricbench.emulator.dsm.Steps;
import io.fabricbench.emulator.engine.RandomStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** A race-free program on an {@link AddressSpace}. It holds no state: all processors and runs use the one instance. */
public interface SharedProgram {
    /**
     * Roughly what it takes, for estimates.
     *
     * @param touchedElements read or written, counted once in each section
     * @param movedElements that cross between nodes when every iteration runs on its owner
     */
    record Demand(double operations, double sections, double touchedElements, double movedElements, double acquires) {}

    /** Fills the arrays, before the clock starts. */
    void initialise(Memory memory, RandomStream random);

    int iterations();

    List<Section> sections(int iteration);

    /** The arrays that hold its answer at the end. */
    List<SharedArray> answer();

    Demand demand();

    /** Its answer as one number, if it is one. */
    default OptionalLong result(Memory memory) {
        return OptionalLong.empty();
    }

    /** All its sections in turn, each as some steps. */
    default Steps steps(Function<Section, Steps> stepsOf) {
        return Steps.each(0, iterations(), iteration -> {
            List<Section> sections = sections(iteration);
            return Steps.each(0, sections.size(), index -> stepsOf.apply(sections.get(index)));
        });
    }

    /** Whether what a step touches or counts can depend on what an earlier one read. */
    default boolean stepsDependOnValues() {
        return false;
    }

    /** Runs every iteration in order on one memory, with no protocol and no clock. */
    default void runSequentially(Memory memory) {
        forEachWork(work -> work.body().accept(memory));
    }

    /** Gives the work of every iteration in order, as one processor would meet it. */
    default void forEachWork(Consumer<Step.Work> action) {
        Steps steps = steps(section -> Steps.each(0, section.iterations(), section.body()));
        for (Step step; (step = steps.next()) != null; ) {
            if (step instanceof Step.Work work) {
                action.accept(work);
            }
        }
    }
}
