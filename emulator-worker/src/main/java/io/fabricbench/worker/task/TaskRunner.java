package io.fabricbench.worker.task;

import io.fabricbench.protocol.v1.TaskKind;
import java.util.function.DoubleConsumer;

/** Carries out the tasks of one kind. A worker claims every kind for which it has such a bean. */
public interface TaskRunner {
    TaskKind kind();

    /**
     * Runs one task, possibly beside others.
     *
     * @param progress to be told often how far the task is, from 0 to 1; what it throws must end the task and pass through
     */
    Ending run(String specJson, int threads, DoubleConsumer progress);
}
