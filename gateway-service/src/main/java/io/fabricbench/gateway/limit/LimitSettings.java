package io.fabricbench.gateway.limit;

import io.fabricbench.emulator.run.Limits;
import io.fabricbench.experiment.document.DocumentLimits;
import io.fabricbench.experiment.plan.PlanLimits;
import io.fabricbench.protocol.environment.Variables;

/** The limits on a request, and on the experiment in it. */
public record LimitSettings(long bodyBytes, long uploadBytes, int requestsPerSecond, PlanLimits plan) {

    public static LimitSettings of(Variables variables) {
        PlanLimits usual = PlanLimits.DEFAULT;
        long bodyBytes = Math.min(variables.bytes("FABRICBENCH_MAX_BODY_SIZE", 4L << 20), 1L << 30);
        return new LimitSettings(
                bodyBytes,
                variables.bytes("FABRICBENCH_MAX_UPLOAD_SIZE", 1L << 30),
                variables.count("FABRICBENCH_MAX_REQUESTS_PER_SECOND", 1_000),
                new PlanLimits(
                        new DocumentLimits(
                                (int) bodyBytes,
                                (int) variables.number(
                                        "FABRICBENCH_MAX_YAML_DEPTH",
                                        usual.document().maxDepth(),
                                        1,
                                        500),
                                variables.count(
                                        "FABRICBENCH_MAX_YAML_ALIASES",
                                        usual.document().maxAliases())),
                        variables.count("FABRICBENCH_MAX_RUNS", usual.maxRuns()),
                        new Limits(
                                variables.number(
                                        "FABRICBENCH_MAX_RUN_EVENTS", Limits.DEFAULT.events(), 1, Long.MAX_VALUE),
                                variables.bytes("FABRICBENCH_MAX_RUN_MEMORY", Limits.DEFAULT.memoryBytes()))));
    }
}
