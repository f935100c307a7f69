package io.fabricbench.worker.emulation;

import io.fabricbench.emulator.run.Limits;
import io.fabricbench.emulator.run.RunControl;
import io.fabricbench.experiment.file.FileUnavailable;
import io.fabricbench.experiment.model.Model;
import io.fabricbench.experiment.run.Outcome;
import io.fabricbench.experiment.run.Runner;
import io.fabricbench.protocol.environment.Variables;
import io.fabricbench.protocol.v1.TaskKind;
import io.fabricbench.worker.task.Ending;
import io.fabricbench.worker.task.TaskRunner;
import io.grpc.Status;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import org.springframework.stereotype.Component;

/** Emulates a run as {@code fabricbench run} does, within this worker's limits. */
@Component
class Emulation implements TaskRunner {
    private final Runner runner;
    private final Limits limits;
    private final Duration timeLimit;

    Emulation(StoredFiles files, Variables variables) {
        runner = new Runner(Model.EMULATOR, files);
        limits = new Limits(
                variables.number("FABRICBENCH_MAX_RUN_EVENTS", Limits.DEFAULT.events(), 1, Long.MAX_VALUE),
                Math.min(
                        variables.bytes("FABRICBENCH_MAX_RUN_MEMORY", Limits.DEFAULT.memoryBytes()),
                        Runtime.getRuntime().maxMemory()));
        timeLimit = variables.duration("FABRICBENCH_MAX_RUN_TIME", Duration.ofHours(6));
    }

    @Override
    public TaskKind kind() {
        return TaskKind.TASK_KIND_RUN;
    }

    @Override
    public Ending run(String specJson, int threads, DoubleConsumer progress) {
        try {
            Outcome outcome = runner.run(specJson, new RunControl(threads, limits, progress::accept), timeLimit);
            String error = outcome.error();
            if (error == null) {
                return new Ending.Succeeded(outcome.pointsJson());
            }
            return outcome.outOfMemory() ? new Ending.OutOfMemory(error) : new Ending.Failed(error);
        } catch (FileUnavailable e) {
            Status status = Status.fromThrowable(e);
            return status.getCode() == Status.Code.NOT_FOUND
                    ? new Ending.Failed(status.getDescription() + " Upload it again, then retry.")
                    : new Ending.Postponed(String.valueOf(e.getMessage()));
        }
    }
}
