package io.fabricbench.results;

import static io.fabricbench.results.Fixture.CALLS;
import static io.fabricbench.results.Fixture.forget;
import static io.fabricbench.results.Fixture.newId;
import static io.fabricbench.testing.Statuses.assertStatus;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.protocol.v1.Outcome;
import io.fabricbench.protocol.v1.ReuseOutcomesRequest;
import io.fabricbench.protocol.v1.StoreOutcomesRequest;
import io.grpc.Status;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    @Test
    void returnsTheVeryTextInTheOrderAsked() {
        String odd = "[{\"z\":1.0E-7, \"a\":0.30000000000000004,\"µ\":\"\\u0000 \\\" {,}\"}]";
        String large = "[" + "1234567.125,".repeat(700_000) + "0]";
        List<String> hashes = List.of(newId(), newId());
        store(newId(), hashes.subList(0, 1), odd);
        store(newId(), hashes.subList(1, 2), large);

        assertThat(CALLS.read(List.of(hashes.get(1), hashes.get(0), hashes.get(1))))
                .containsExactly(large, odd, large);
        assertThat(CALLS.read(List.of())).isEmpty();
    }

    @Test
    void keepsTheFirstOutcomeUnderAHash() {
        List<String> hash = List.of(newId());
        String experiment = newId();
        store(experiment, hash, "[1]");
        store(experiment, hash, "[2]");

        assertThat(CALLS.read(hash)).containsExactly("[1]");
    }

    @Test
    void freesOnlyWhatNoOtherExperimentLinksTo() {
        List<String> hashes = Stream.generate(Fixture::newId).limit(2_500).toList();
        String first = newId();
        String second = newId();
        store(first, hashes, "[]");
        assertThat(reuse(second, List.of(hashes.get(7), "unknown"))).containsExactly(hashes.get(7));

        forget(first);
        assertThat(reuse(second, hashes)).containsExactly(hashes.get(7));

        forget(second);
        assertStatus(Status.Code.NOT_FOUND, () -> CALLS.read(List.of(hashes.get(7))));
    }

    @Test
    void dropsAResultThatArrivesAfterItsExperimentIsForgotten() {
        String experiment = newId();
        List<String> hash = List.of(newId());
        forget(experiment);
        store(experiment, hash, "[]");

        assertStatus(Status.Code.NOT_FOUND, () -> CALLS.read(hash));
    }

    @Test
    void neverFreesWhatItHasJustOfferedForReuse() {
        for (int round = 0; round < 25; round++) {
            String old = newId();
            List<String> hashes = Stream.generate(Fixture::newId).limit(20).toList();
            store(old, hashes, "[]");

            CompletableFuture<Void> deletion = CompletableFuture.runAsync(() -> forget(old));
            List<String> reused = reuse(newId(), hashes);
            deletion.join();

            assertThat(CALLS.read(reused)).hasSameSizeAs(reused);
        }
    }

    private static void store(String experiment, List<String> hashes, String result) {
        StoreOutcomesRequest.Builder request = StoreOutcomesRequest.newBuilder().setExperimentId(experiment);
        hashes.forEach(hash -> request.addOutcomes(
                Outcome.newBuilder().setHash(hash).setModelVersion("1").setResultJson(result)));
        CALLS.outcomes().storeOutcomes(request.build());
    }

    private static List<String> reuse(String experiment, List<String> hashes) {
        return CALLS.outcomes()
                .reuseOutcomes(ReuseOutcomesRequest.newBuilder()
                        .setExperimentId(experiment)
                        .addAllHashes(hashes)
                        .build())
                .getHashesList();
    }
}
