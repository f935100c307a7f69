package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each fault lands in the middle of a sweep, which must still end with the results of a local run. */
@OnSharedCluster
class FaultsIT {
    private final Cluster cluster;
    private final Client client;

    FaultsIT(Cluster cluster) {
        this.cluster = cluster;
        this.client = cluster.admin;
    }

    @Test
    void aWorkerIsKilled() {
        MidSweep sweep = MidSweep.on(client);
        Child worker = cluster.workers.get(0);

        worker.kill();

        sweep.assertRecordedOnceAndRightly();
    }

    @Test
    void aWorkerFreezesPastItsLeaseAndWakes() {
        MidSweep sweep = MidSweep.on(client);
        Child worker = cluster.workers.get(0);

        worker.signal("STOP");
        try {
            Client.patiently().until(() -> !workerNames().contains(worker.name()));
        } finally {
            worker.signal("CONT");
        }

        Client.patiently().until(() -> workerNames().contains(worker.name()));
        sweep.assertRecordedOnceAndRightly();
    }

    @Test
    void aSchedulerIsKilled() {
        MidSweep sweep = MidSweep.on(client);

        cluster.schedulers.get(0).kill();

        sweep.assertRecordedOnceAndRightly();
    }

    @Test
    void theResultsServiceIsKilled() {
        MidSweep sweep = MidSweep.on(client);

        cluster.results.kill();

        assertAsksForRetry("/experiments/" + sweep.id() + "/results");
        cluster.results.start();
        sweep.assertRecordedOnceAndRightly();
    }

    @Test
    void theGatewayIsKilledUnderAWaitingCommand() {
        Sweep sweep = Sweep.of(40, "2MiB");
        // Frozen workers keep the sweep from ending before the gateway does, however fast the machine is.
        cluster.workers.forEach(worker -> worker.signal("STOP"));
        Child waiting;
        String id;
        try {
            waiting = client.command("submit", Scratch.write("sweep.yaml", sweep.text()), "--wait", "--json");
            Client.patiently()
                    .failFast(waiting::mustBeAlive)
                    .until(() -> waiting.errors().contains("Submitted"));
            id = client.get("/experiments").at("/items/0/id").asString();

            cluster.gateway.kill();
        } finally {
            cluster.workers.forEach(worker -> worker.signal("CONT"));
        }
        cluster.gateway.start();

        sweep.assertRecordedOnceAndRightly(client, id);
        assertThat(waiting.json().get("runs")).isEqualTo(client.runs(id));
        assertThat(waiting.errors()).contains("Reconnecting");
    }

    @Test
    void postgresqlRestartsUnderAnEventStream() {
        MidSweep sweep = MidSweep.on(client);
        Stream<String> events = Client.send(
                        client.request("/api/v1/experiments/" + sweep.id() + "/events"), BodyHandlers.ofLines())
                .body();

        cluster.database.stop();

        assertAsksForRetry("/experiments");
        cluster.database.ensureRunning();
        sweep.assertRecordedOnceAndRightly();
        assertThat(events.filter(line -> line.startsWith("data:")))
                .last()
                .asString()
                .contains("\"state\":\"succeeded\"");
    }

    @Test
    void acknowledgementsAreLost() {
        MidSweep sweep = MidSweep.on(client);

        cluster.links.forEach(LossyLink::loseAnswers);
        try {
            int acknowledged = sweep.count("succeeded");
            // Either a completion is recorded that its worker never hears of, or a claim's answer is lost.
            Client.patiently().until(() -> sweep.count("succeeded") > acknowledged || sweep.count("running") == 0);
        } finally {
            cluster.links.forEach(LossyLink::heal);
        }

        sweep.assertRecordedOnceAndRightly();
    }

    private void assertAsksForRetry(String route) {
        HttpResponse<String> response = client.fetch("/api/v1" + route);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(503);
        assertThat(response.headers().firstValue("Retry-After")).isPresent();
    }

    private List<String> workerNames() {
        return client.get("/workers").get("items").findValuesAsString("name");
    }
}
