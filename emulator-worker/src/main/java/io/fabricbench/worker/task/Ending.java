package io.fabricbench.worker.task;

/** How a task ended. */
public sealed interface Ending {
    /** With its result. */
    record Succeeded(String resultJson) implements Ending {}

    /** As it would on any worker. The cause is for the user. */
    record Failed(String cause) implements Ending {}

    /** Out of heap, which is its own fault only if it had the heap to itself. */
    record OutOfMemory(String cause) implements Ending {}

    /** Through no fault of its own: it is handed back. */
    record Postponed(String cause) implements Ending {}
}
