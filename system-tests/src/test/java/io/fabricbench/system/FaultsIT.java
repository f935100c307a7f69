package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each fault lands in the middle of a sweep, which must still end with the results of a local run. */
@ExtendWith(SharedCluster.class)
class FaultsIT {
    private final Sweep sweep = Sweep.forFaults();
    private final Cluster cluster;
    private final Client client;

    FaultsIT(Cluster cluster) {
        this.cluster = cluster;
        this.client = cluster.admin;
    }

    @Test
    void aWorkerIsKilled() {
        String id = sweep.startOn(client);
        Child worker = cluster.workers.get(0);

        worker.kill();

        sweep.assertRecordedOnceAndRightly(client, id);
    }

    @Test
    void aWorkerFreezesPastItsLeaseAndWakes() {
        String id = sweep.startOn(client);
        Child worker = cluster.workers.get(0);

        worker.signal("STOP");
        try {
            Client.patiently().until(() -> !workerNames().contains(worker.name()));
        } finally {
            worker.signal("CONT");
        }

        Client.patiently().until(() -> workerNames().contains(worker.name()));
        sweep.assertRecordedOnceAndRightly(client, id);
    }

    @Test
    void aSchedulerIsKilled() {
        String id = sweep.startOn(client);

        cluster.schedulers.get(0).kill();

        sweep.assertRecordedOnceAndRightly(client, id);
    }

    @Test
    void theResultsServiceIsKilled() {
        String id = sweep.startOn(client);

        cluster.results.kill();

        assertAsksForRetry("/experiments/" + id + "/results");
        cluster.results.start();
        sweep.assertRecordedOnceAndRightly(client, id);
    }

    @Test
    void theGatewayIsKilledUnderAWaitingCommand() {
        // Frozen workers keep the sweep in its middle for as long as the command takes to start.
        cluster.workers.forEach(worker -> worker.signal("STOP"));
        Child waiting;
        try {
            waiting = client.command("submit", Scratch.write("sweep.yaml", sweep.text()), "--wait", "--json");
            Client.patiently()
                    .failFast(waiting::mustBeAlive)
                    .until(() -> waiting.errors().contains("Submitted"));
        } finally {
            cluster.workers.forEach(worker -> worker.signal("CONT"));
        }
        String id = client.get("/experiments").at("/items/0/id").asString();
        Client.patiently().until(() -> client.count(id, "succeeded") > 0);

        cluster.gateway.kill();
        cluster.gateway.start();

        sweep.assertRecordedOnceAndRightly(client, id);
        assertThat(waiting.json().get("runs")).isEqualTo(client.runs(id));
        assertThat(waiting.errors()).contains("Reconnecting");
    }

    @Test
    void postgresqlRestartsUnderAnEventStream() {
        String id = sweep.startOn(client);
        Stream<String> events = Client.send(
                        client.request("/api/v1/experiments/" + id + "/events"), BodyHandlers.ofLines())
                .body();

        cluster.database.stop();

        assertAsksForRetry("/experiments");
        cluster.database.ensureRunning();
        sweep.assertRecordedOnceAndRightly(client, id);
        assertThat(events.filter(line -> line.startsWith("data:")))
                .last()
                .asString()
                .contains("\"state\":\"succeeded\"");
    }

    @Test
    void acknowledgementsAreLost() {
        String id = sweep.startOn(client);

        cluster.links.forEach(LossyLink::loseAnswers);
        try {
            int acknowledged = client.count(id, "succeeded");
            // Either a completion is recorded that its worker never hears of, or a claim's answer is lost.
            Client.patiently()
                    .until(() -> client.count(id, "succeeded") > acknowledged || client.count(id, "running") == 0);
        } finally {
            cluster.links.forEach(LossyLink::heal);
        }

        sweep.assertRecordedOnceAndRightly(client, id);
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
