package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** An operator's way from benchmark output to a model of their own cluster, through all four services. */
@OnSharedCluster
class MeasureIT {
    private static final String LATENCY = """
            # OSU MPI Latency Test v5.9
            # Size          Latency (us)
            1                       1.61
            2                       1.60
            4                       1.60
            8                       1.61
            """;

    /** Half of what EDR gives. */
    private static final String BANDWIDTH = """
            # OSU MPI Bandwidth Test v5.9
            # Size      Bandwidth (MB/s)
            524288               6290.10
            1048576              6310.55
            """;

    @TempDir
    Path folder;

    @Test
    void anOperatorDiagnosesCalibratesAndRunsOnTheFittedProfile(Cluster cluster) throws IOException {
        Client admin = cluster.admin;
        Client user = new Client(admin.address(), token(admin, "operators"));
        Client other = new Client(admin.address(), token(admin, "visitors"));
        String latency = user.post("/measurements", LATENCY).get("id").asString();
        String bandwidth =
                user.post("/measurements?name=rack%204", BANDWIDTH).get("id").asString();

        String diagnosis = user.post(
                        "/diagnoses", "{measurements: [%s, %s], profile: ib-edr}".formatted(bandwidth, latency))
                .get("id")
                .asString();
        String calibration = user.post("/calibrations", "{measurements: [%s], profile: ib-edr}".formatted(latency))
                .get("id")
                .asString();
        String validation = user.post("/validations", "{measurements: [%s], profile: ib-edr}".formatted(bandwidth))
                .get("id")
                .asString();
        assertThat(other.status("DELETE", "/measurements/" + latency)).isEqualTo(403);
        assertThat(user.status("DELETE", "/measurements/" + latency)).isEqualTo(204);

        JsonNode verdict = user.awaitEnd("/diagnoses", diagnosis).get("result");
        assertThat(verdict.get("healthy").asBoolean()).isFalse();
        assertThat(verdict.get("causes").findValuesAsString("kind")).contains("pcie_width");
        // Half the lanes give about half the bandwidth.
        assertThat(user.awaitEnd("/validations", validation)
                        .at("/result/overall/bias_percent")
                        .asDouble())
                .isBetween(50.0, 120.0);
        JsonNode fitted = user.awaitEnd("/calibrations", calibration);
        assertThat(fitted.get("progress").asDouble()).isOne();
        assertThat(other.get("/diagnoses?measurement=" + bandwidth).findValuesAsString("id"))
                .containsExactly(diagnosis);
        assertThat(other.get("/experiments?owner=operators").get("items")).isEmpty();
        assertThat(admin.status("GET", "/experiments/" + calibration)).isEqualTo(404);

        Path file = Files.writeString(
                folder.resolve("rack.yaml"), fitted.at("/result/profile").asString());
        user.command("profiles", "rack-4", "--save", file).output();
        assertThat(other.command("profiles", "--server", other.address()).output())
                .containsPattern("rack-4 +operators");
        assertThat(other.status("DELETE", "/profiles/rack-4")).isEqualTo(403);
        String experiment = other.submit("{system: {profile: Rack_4}, workload: {kind: osu_latency, sizes: 8}}");
        user.command("profiles", "rack-4", "--delete").output();

        other.awaitEnd(experiment);
        assertThat(other.runs(experiment).at("/0/points/0/latency_us").asDouble())
                .isBetween(1.55, 1.66);
        assertThat(other.status("DELETE", "/calibrations/" + calibration)).isEqualTo(403);
        assertThat(user.status("DELETE", "/calibrations/" + calibration)).isEqualTo(204);
        assertThat(user.status("GET", "/calibrations/" + calibration)).isEqualTo(404);
    }

    private static String token(Client admin, String owner) {
        return admin.command("tokens", "create", owner).output().strip();
    }
}
