package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;

/** A sweep of seeds that no other sweep of these tests has, so that none of its results is reused. */
record Sweep(String text, int runs) {
    private static final AtomicInteger NEXT_SEED = new AtomicInteger(1);

    /** Long enough for a fault to land in its middle. */
    static Sweep forFaults() {
        return of(160, "2MiB");
    }

    static Sweep of(int runs, String size) {
        return new Sweep("""
                system: {profile: ib-edr}
                workload: {kind: flows, pattern: permutation, nodes: 16, size: %s}
                seed: %d
                repeats: %d
                """.formatted(size, NEXT_SEED.getAndAdd(runs), runs), runs);
    }

    /** Returns once some runs have succeeded, and every worker has had time to claim others. */
    String startOn(Client client) {
        String id = client.submit(text);
        Client.patiently().until(() -> client.count(id, "succeeded") > 0);
        assertThat(client.experiment(id).get("state").asString())
                .as("the state before the fault")
                .isEqualTo("running");
        return id;
    }

    void assertRecordedOnceAndRightly(Client client, String id) {
        JsonNode expected = Distribution.localRuns(text);
        JsonNode counts = client.awaitEnd(id).get("runs");
        assertThat(counts.get("succeeded").asInt()).as("%s", counts).isEqualTo(runs);
        assertThat(counts.get("total").asInt()).isEqualTo(runs);
        JsonNode stored = Client.patiently().ignoreExceptions().until(() -> client.runs(id), Objects::nonNull);
        assertThat(stored).containsExactlyElementsOf(expected);
    }
}
