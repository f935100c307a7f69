package io.fabricbench.worker;

import static io.fabricbench.testing.Eventually.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.experiment.json.Json;
import io.fabricbench.protocol.v1.Run;
import io.fabricbench.protocol.v1.RunCounts;
import io.fabricbench.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerProcessTest extends WithServices {
    private final Map<String, String> variables = new HashMap<>(WORKER_VARIABLES);
    private Process worker;

    @TempDir
    Path folder;

    @AfterEach
    void endTheWorker() throws InterruptedException {
        worker.destroyForcibly().waitFor();
    }

    @Test
    void aRunThatFillsTheHeapOrKillsTheProcessFailsAlone() throws Exception {
        String id = submitScript("quick", "fill-heap", "quick", "crash", "quick", "quick");
        start();

        eventually(() -> {
            if (!worker.isAlive()) {
                start();
            }
            assertThat(SCHEDULER.get(id).hasFinishedAt()).isTrue();
        });

        List<Run> runs = SCHEDULER.runs(id);
        assertThat(runs.get(1).getError()).contains("MiB of memory");
        assertThat(runs.get(3).getError()).contains("each of 2 attempts");
        assertThat(SCHEDULER.counts(id).getSucceeded()).isEqualTo(4);
        assertThat(DATABASE.column("select task_index from scheduler.tasks where lost_workers > 0"))
                .containsExactly("3");
    }

    @Test
    void sigtermHandsRunsBackAtNoCost() throws Exception {
        String id = submitScript("quick", "wait", "wait", "wait");
        start();
        eventually(() -> assertThat(SCHEDULER.counts(id))
                .extracting(RunCounts::getSucceeded, RunCounts::getRunning)
                .containsExactly(1, 2));
        eventually(() ->
                assertThat(SCHEDULER.workers().getWorkers(0).getRunsList()).hasSize(2));

        worker.toHandle().destroy();

        assertThat(worker.waitFor(60, SECONDS)).isTrue();
        assertThat(SCHEDULER.counts(id).getQueued()).isEqualTo(3);
        assertThat(DATABASE.count("scheduler.tasks where alone")).isZero();
        assertThat(SCHEDULER.workers().getWorkersList()).isEmpty();
        assertThat(Files.readAllLines(folder.resolve("log")))
                .allMatch(line -> Json.read(line) instanceof Map)
                .anyMatch(line -> line.contains("\"experiment_id\":\"" + id + "\"") && line.contains("\"run_index\""))
                .noneMatch(line -> line.contains(TestService.TOKEN));
    }

    @Test
    void exitsWhenItsParentIsGone() throws Exception {
        start();
        awaitEnd(submitScript("quick"));

        worker.getOutputStream().close();

        assertThat(worker.waitFor(60, SECONDS)).isTrue();
        assertThat(worker.exitValue()).isZero();
    }

    @Test
    void refusesABadSettingPlainly() throws Exception {
        variables.put("FABRICBENCH_MAX_RUN_TIME", "a while");
        start();

        assertThat(worker.waitFor()).isEqualTo(2);
        assertThat(folder.resolve("log"))
                .content()
                .contains("FABRICBENCH_MAX_RUN_TIME is 'a while'")
                .doesNotContain("\tat ", "\\tat ");
    }

    private void start() throws IOException {
        ProcessBuilder process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Script.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        process.environment().clear();
        process.environment().putAll(variables);
        process.environment()
                .putAll(Map.of(
                        "FABRICBENCH_SERVICE_TOKEN", TestService.TOKEN,
                        "FABRICBENCH_PROBE_PORT", "off",
                        "FABRICBENCH_EXIT_WITH_STDIN", "true"));
        worker = process.start();
    }
}
