package io.fabricbench.emulator.dsm;

/** One processor's side of a way of sharing memory. Each call ends, at once or later, by running {@code done}. */
public interface Coherence {
    Memory memory();

    /** Makes sure that the memory allows what a step names. */
    void prepare(Step.Work work, Runnable done);

    void acquire(int lock, Runnable done);

    void release(int lock, Runnable done);

    void meet(Step.Meet how, Runnable done);
}
