package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A team's day, through the command line and all four services. */
@OnSharedCluster
class JourneyIT {
    @TempDir
    Path folder;

    @Test
    void aPipelineFailsOnARegressionOrAnEmptyMatch(Cluster cluster) {
        Client user = cluster.admin;
        String id = user.submit("""
                system: {profile: ideal}
                workload: {kind: osu_bw, sizes: [256KiB, 1MiB]}
                sweep: {system.fabric.link.rate: [100Gb/s, 200Gb/s]}
                """);

        assertThat(user.command("compare", id, "--baseline", "rate=12.5GB/s", "--wait", "--threshold", "1%")
                        .output())
                .containsPattern("system.fabric.link.rate +100Gb/s +200Gb/s")
                .contains("2 matched: 2 better");
        Child slower = user.command("compare", id, "--baseline", "run=1", "--threshold", "40", "--csv");
        assertThat(slower.exitCode()).isEqualTo(1);
        assertThat(slower.printed().lines().skip(1)).hasSize(2).allMatch(line -> line.contains(",worse,"));
        assertThat(slower.errors()).contains("2 of 2 points worse by more than 40%");

        assertThat(user.command("compare", id, "--candidate", "rate=12.5GB/s").output())
                .contains("2 matched: 2 worse");
        String repeated = user.submit(
                "system: {profile: ideal}\nworkload: {kind: osu_bw, sizes: 1MiB}\nrepeats: 2\nsweep: {system.fabric.link.rate: [10Gb/s, 20Gb/s]}");
        assertThat(user.command("compare", repeated, "--baseline", "rate=10", "--wait")
                        .output())
                .contains("1 matched: 1 with too few repeats to tell");

        String other = user.submit("system: {profile: ideal}\nworkload: {kind: osu_bw, sizes: 8}");
        Child empty = user.command("compare", other, id, "--wait", "--threshold", "40");
        assertThat(empty.exitCode()).isEqualTo(1);
        assertThat(empty.errors()).contains("no `size_bytes` in common");
    }

    @Test
    void aUserSubmitsReadsAndDeletesAnExperimentWithAFile(Cluster cluster) throws IOException {
        Client admin = cluster.admin;
        JsonNode token =
                admin.command("tokens", "create", "storage team", "--json").json();
        Client user = new Client(admin.address(), token.get("token").asString());
        Files.writeString(
                folder.resolve("two flows.cm"),
                "Nodes 4\nConnections 2\n0->1 id 1 start 0 size 65536\n2->1 id 2 start 0 size 8192\n");
        Path file = Files.writeString(folder.resolve("experiment.yaml"), """
                name: Två flöden
                tags: [journey]
                system: {profile: ib-edr}
                workload: {kind: flows, file: two flows.cm}
                sweep:
                  system.transport.mtu: [1024, 4096]
                """);

        String served = user.command("submit", file, "--set", "seed=7", "--wait", "--json")
                .output();
        // The server's copy of the experiment names the flows by their id, and not by their path.
        assertThat(served.replaceFirst("\\\\\"sha256:\\w+\\\\\"", "two flows.cm"))
                .isEqualTo(
                        user.command("run", file, "--set", "seed=7", "--json").output());

        String again = user.command("submit", file, "--set", "seed=7").output().strip();
        assertThat(user.awaitEnd(again).at("/runs/reused").asInt()).isEqualTo(2);
        assertThat(user.command("results", again, "--csv").output())
                .isEqualTo(user.command("run", file, "--set", "seed=7", "--csv").output());
        assertThat(user.command("status", again).output()).contains("Två flöden", "storage team", "2 of 2 succeeded");
        assertThat(user.command("list", "--tag", "journey")
                        .output()
                        .lines()
                        .filter(line -> line.contains("Två flöden")))
                .hasSize(2);

        user.command("delete", again).output();
        assertRefused(user.command("status", again), again);
        assertThat(admin.command("tokens", "list").output())
                .contains("storage team")
                .doesNotContain(user.token());
        admin.command("tokens", "revoke", token.get("id").asString()).output();
        assertRefused(user.command("list"), "revoked");

        for (Child service : cluster.processes()) {
            String log = service.printed();
            assertThat(log + service.errors())
                    .doesNotContain(
                            user.token(), Cluster.ADMIN_TOKEN, Cluster.SERVICE_TOKEN, cluster.database.password());
            assertThat(log.lines()).isNotEmpty().allMatch(line -> line.startsWith("{\""));
        }
    }

    @Test
    void onlyItsOwnerOrAnAdminCancelsAndRetriesAnExperiment(Cluster cluster) {
        Client admin = cluster.admin;
        Client other = new Client(
                admin.address(),
                admin.command("tokens", "create", "other team").output().strip());
        String id = admin.submit(Sweep.of(1, "16GiB").text());
        Client.patiently()
                .until(() -> !admin.get("/workers").findValues("experiment_id").isEmpty());

        assertThat(other.experiment(id).get("state").asString()).isEqualTo("running");
        assertRefused(other.command("cancel", id), "admin");
        assertThat(admin.command("cancel", id).output()).contains("cancelled");
        assertThat(admin.command("status", id, "--wait").exitCode()).isEqualTo(1);

        assertThat(admin.command("retry", id, "--json")
                        .json()
                        .at("/runs/cancelled")
                        .asInt())
                .isZero();
        admin.post("/experiments/" + id + "/cancel", "");
        Client.patiently()
                .until(() -> admin.get("/workers").findValues("runs").stream().allMatch(JsonNode::isEmpty));
    }

    @Test
    void aTokenFromAnEarlierReleaseStillWorksAndIsWarnedOf(Cluster cluster) throws SQLException {
        Client old = new Client(
                cluster.admin.address(),
                cluster.admin.command("tokens", "create", "old team").output().strip());
        try (Connection connection = DriverManager.getConnection(
                        cluster.database.jdbcUrl(), cluster.database.user(), cluster.database.password());
                Statement statement = connection.createStatement()) {
            statement.execute("update scheduler.tokens set made_with_authentication = null where owner = 'old team'");
        }
        assertThat(cluster.gateway.printed()).doesNotContain("from an earlier release");

        cluster.gateway.terminate();
        cluster.restore();

        Client.patiently().until(() -> cluster.gateway.printed().contains("from an earlier release still work: 1,"));
        assertThat(old.command("tokens", "list").output()).containsPattern("old team +from an earlier release");
    }

    @Test
    void theServersVerdictOnABadFileReadsAsALocalOne(Cluster cluster) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bad.yaml"),
                "system: {profile: ib-edr, adapter: {rail: 2}}\nworkload: {kind: osu_bww}\n");

        Child submit = cluster.admin.command("submit", file);
        Child run = cluster.admin.command("run", file);

        assertRefused(submit, "workload.kind");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(submit.errors()).isEqualTo(run.errors());
    }

    private static void assertRefused(Child command, String words) {
        assertThat(command.exitCode()).isEqualTo(2);
        assertThat(command.errors()).contains(words).doesNotContain("\tat ");
    }
}
