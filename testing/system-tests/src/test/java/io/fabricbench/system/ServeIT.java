package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One {@code serve} and one data folder, from its first start to its last stop. */
@Order(1) // the longest class starts first
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServeIT {
    private static final String TOKEN = "the-admin-token-of-these-tests";
    private static final int PORT = Scratch.freePort();
    private static final Client CLIENT = new Client("http://127.0.0.1:" + PORT, TOKEN);

    /** The browser tests start an OIDC provider here. */
    private static final String ISSUER = "http://127.0.0.1:" + Scratch.freePort();

    @TempDir
    static Path folder;

    private static Child serve;

    @BeforeAll
    static void start() {
        serve = serve(PORT, data(), "--workers", 2, "--demo");
        CLIENT.awaitWorkers(2, List.of(serve));
        Client.patiently()
                .failFast(serve::mustBeAlive)
                .until(() -> serve.printed().contains(CLIENT.address()));
    }

    @AfterAll
    static void stop() {
        serve.terminate();
    }

    @Test
    @Order(1)
    void theDemoSubmitsEveryExample() {
        JsonNode experiments = CLIENT.get("/experiments?limit=1000").get("items");

        assertThat(experiments.findValuesAsString("name"))
                .isEqualTo(CLIENT.get("/examples").findValuesAsString("name"));
        // Running them is not this test's business, and would take the cores from the others.
        experiments.forEach(
                experiment -> CLIENT.post("/experiments/" + experiment.get("id").asString() + "/cancel", ""));
    }

    @Test
    @Order(2)
    void aSecondServeIsRefusedAndHarmsNothing() {
        assertRefused(serve(Scratch.freePort(), data()), "data folder", "already in use");
        assertRefused(serve(PORT, folder.resolve("other")), "Port " + PORT, "already in use");

        assertThat(CLIENT.get("/health").get("workers").asInt()).isEqualTo(2);
        assertThat(CLIENT.fetch("/actuator/prometheus").body()).contains("fabricbench_", "http_server_requests");
    }

    @Test
    @Order(3)
    void aKilledWorkerAndAStoppedDatabaseComeBack() throws IOException {
        List<String> before = CLIENT.get("/workers").findValuesAsString("id");

        workers().get(0).destroyForcibly();
        postmaster().orElseThrow().destroy();
        // SIGTERM would wait for our sessions to end, so they are ended too.
        postmaster().ifPresent(server -> server.children().forEach(ProcessHandle::destroy));

        Client.patiently()
                .ignoreExceptions()
                .until(() -> !before.containsAll(CLIENT.get("/workers").findValuesAsString("id")));
        CLIENT.awaitWorkers(2, List.of(serve));
    }

    @Test
    @Order(4)
    void allOfServeIsKilledInMidSweep() {
        MidSweep sweep = MidSweep.on(CLIENT);
        List<String> experiments = CLIENT.get("/experiments?limit=1000").findValuesAsString("id");
        List<ProcessHandle> workers = workers();

        serve.kill();

        Client.patiently().until(() -> workers.stream().noneMatch(ServeIT::runs));
        start();
        sweep.assertRecordedOnceAndRightly();
        assertThat(CLIENT.get("/experiments?limit=1000").findValuesAsString("id"))
                .as("no example is submitted again")
                .isEqualTo(experiments);
    }

    @Test
    @Order(5)
    void theDashboardPassesItsBrowserTests() {
        ProcessBuilder npm =
                new ProcessBuilder("npm", "run", "--silent", "test:browser").directory(new File("../../web-ui"));
        Map<String, String> variables = new HashMap<>(CLIENT.variables());
        variables.put("FABRICBENCH_OIDC_ISSUER", ISSUER);
        Child browser = new Child("browser", npm, variables).start();

        int exitCode = browser.exitCode();
        System.out.println(browser.printed() + browser.errors());
        assertThat(exitCode).isZero();
    }

    @Test
    @Order(6)
    void sigtermStopsTheWorkersAndTheDatabase() throws IOException {
        String id = CLIENT.submit(Sweep.of(1, "16GiB").text());
        Client.patiently().until(() -> CLIENT.count(id, "running") == 1);
        List<ProcessHandle> workers = workers();

        serve.terminate();

        assertThat(workers).hasSize(2).noneMatch(ServeIT::runs);
        assertThat(postmaster()).isEmpty();
        assertThat(serve.errors()).doesNotContain(TOKEN, "did not drain", "did not stop");
    }

    private static Child serve(int port, Path data, Object... flags) {
        Object[] arguments = Stream.concat(Stream.of("serve", "--port", port, "--data", data), Stream.of(flags))
                .toArray();
        return Distribution.command(
                "serve", Map.of("FABRICBENCH_ADMIN_TOKEN", TOKEN, "FABRICBENCH_OIDC_ISSUER", ISSUER), arguments);
    }

    private static Path data() {
        return folder.resolve("with a space");
    }

    private static List<ProcessHandle> workers() {
        return serve.handle()
                .children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    private static Optional<ProcessHandle> postmaster() throws IOException {
        Path file = data().resolve("postgresql/data/postmaster.pid");
        return Files.exists(file)
                ? ProcessHandle.of(Long.parseLong(Files.readAllLines(file).get(0)))
                : Optional.empty();
    }

    /** An orphan that nobody has reaped still counts as alive, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static void assertRefused(Child second, String... words) {
        assertThat(second.exitCode()).isEqualTo(2);
        assertThat(second.errors()).contains(words).doesNotContain("\tat ");
    }
}
