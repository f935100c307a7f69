package io.fabricbench.gateway;

import com.google.protobuf.Timestamp;
import io.fabricbench.protocol.v1.Experiment;
import io.fabricbench.protocol.v1.ExperimentSource;
import io.fabricbench.protocol.v1.GetExperimentResponse;
import io.fabricbench.protocol.v1.RunCounts;
import io.fabricbench.protocol.v1.State;
import io.fabricbench.protocol.v1.SubmitResponse;

/** What the scheduler might say. */
final class Messages {
    static final String ID = "0b9f6a52-7c3e-4d11-9a40-5e2f8c1d7b63";

    static final String SWEEP = """
            name: two units
            tags: [mtu]
            system: {profile: ib-edr}
            workload: {kind: osu_bw, sizes: 4KiB}
            sweep:
              system.transport.mtu: [1024, 4096]
            """;

    private Messages() {}

    static Experiment experiment(int succeeded, int total) {
        return Experiment.newBuilder()
                .setId(ID)
                .setName("two units")
                .setOwner("local")
                .setState(succeeded == total ? State.STATE_SUCCEEDED : State.STATE_RUNNING)
                .setRuns(RunCounts.newBuilder()
                        .setTotal(total)
                        .setSucceeded(succeeded)
                        .setQueued(total - succeeded))
                .setCreatedAt(Timestamp.newBuilder().setSeconds(86_400))
                .build();
    }

    static GetExperimentResponse found(int succeeded, int total) {
        return GetExperimentResponse.newBuilder()
                .setExperiment(experiment(succeeded, total))
                .setSource(ExperimentSource.newBuilder().setText(SWEEP))
                .build();
    }

    static SubmitResponse accepted() {
        return SubmitResponse.newBuilder().setExperiment(experiment(0, 2)).build();
    }
}
