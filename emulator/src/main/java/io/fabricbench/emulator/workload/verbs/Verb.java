package io.fabricbench.emulator.workload.verbs;

/** An operation that a benchmark repeats. */
enum Verb {
    SEND,
    WRITE,
    READ,
    FETCH_AND_ADD,
    COMPARE_AND_SWAP;

    boolean isAtomic() {
        return this == FETCH_AND_ADD || this == COMPARE_AND_SWAP;
    }
}
