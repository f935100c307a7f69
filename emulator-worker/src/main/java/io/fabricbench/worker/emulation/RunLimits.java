package io.fabricbench.worker.emulation;

import io.fabricbench.emulator.run.Limits;
import io.fabricbench.protocol.environment.Variables;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** What this worker allows one task. */
@Component
final class RunLimits {
    private final Limits emulation;
    private final Duration time;

    RunLimits(Variables variables) {
        emulation = new Limits(
                variables.number("FABRICBENCH_MAX_RUN_EVENTS", Limits.DEFAULT.events(), 1, Long.MAX_VALUE),
                Math.min(
                        variables.bytes("FABRICBENCH_MAX_RUN_MEMORY", Limits.DEFAULT.memoryBytes()),
                        Runtime.getRuntime().maxMemory()));
        time = variables.duration("FABRICBENCH_MAX_RUN_TIME", Duration.ofHours(6));
    }

    Limits emulation() {
        return emulation;
    }

    Duration time() {
        return time;
    }
}
