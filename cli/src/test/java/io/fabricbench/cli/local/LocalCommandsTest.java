package io.fabricbench.cli.local;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.cli.Call;
import io.fabricbench.experiment.json.Json;
import io.fabricbench.experiment.results.ExperimentResults;
import io.fabricbench.experiment.results.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The local commands on the real emulator, as a user calls them. */
class LocalCommandsTest {
    private static final String SWEEP = """
            system: {profile: ideal}
            workload: {kind: osu_bw, sizes: 1KiB..2KiB}
            sweep: {system.fabric.link.rate: [100Gb/s, 25GB/s]}
            """;

    @TempDir
    Path folder;

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void runPrintsATableJsonOrCsv() throws IOException {
        String file = write("e.yaml", SWEEP);
        assertThat(Call.of("run", file).out())
                .containsPattern("run +link.rate +size +bandwidth_mb_s.*bottleneck")
                .containsPattern("1 +200Gb/s +2KiB");
        assertThat(Call.of("run", file, "--csv").out().lines())
                .hasSize(5)
                .first()
                .asString()
                .startsWith("run,case,seed,state,error,system.fabric.link.rate,size_bytes,");
        Call one = Call.of("run", file, "--json", "--threads", "1");
        assertThat(one).isEqualTo(Call.of("run", file, "--json", "--threads", "3"));
        assertThat(one.code()).isZero();
        assertThat(Json.read(one.out(), ExperimentResults.class).runs())
                .extracting(run -> run.parameters().get("system.fabric.link.rate"))
                .containsExactly(100L, 200L);
    }

    @Test
    void calibrateWritesAProfileThatAnExperimentCanName() throws IOException {
        String measured = write("measured.csv", """
                benchmark,nodes,ranks_per_node,size_bytes,value,unit
                ib_write_lat,2,1,2,3.00,us
                ib_write_lat,2,1,4,3.02,us
                ib_write_lat,2,1,8,3.01,us
                ib_write_lat,2,1,16,3.03,us
                """);
        String profile = folder.resolve("mine.yaml").toString();

        Call fit = Call.of("calibrate", measured, "--profile", "ib-edr", "--output", profile);

        assertThat(fit.code()).isZero();
        assertThat(fit.err()).contains("calibrating: 0%");
        assertThat(fit.out()).containsPattern("ib_write_lat +fitted +0\\.\\d%").contains("not determined");
        String experiment = write("e.yaml", "system: {profile: mine.yaml}\nworkload: {kind: ib_write_lat, sizes: 8}");
        assertThat(Call.of("run", experiment).out()).containsPattern("8B +3\\.0");
        assertThat(Call.of("calibrate", measured, "--profile", "ib-edr", "--output", measured)
                        .err())
                .contains("it is one of the measurements");
        assertThat(Call.of("calibrate", measured, "--profile", "ib-edr", "--output", folder + "/no/p.yaml")
                        .err())
                .contains("its folder does not exist");
        assertThat(Call.of("calibrate", measured, "--profile", "ib-edr", "--set", "system.bsu=1", "--output", profile)
                        .err())
                .startsWith("fabricbench: system.bsu: unknown key");
    }

    @Test
    void filesAreFoundBesideTheExperimentAndATraceIsWritten() throws IOException {
        write("net.txt", "host a b\nswitch s\nlink a,b s 10Gb/s");
        write("flows.cm", "Nodes 2\nConnections 1\n0->1 start 0 size 100000");
        String file = write(
                "e.yaml",
                "system: {profile: ideal, fabric: {topology: {kind: file, file: net.txt}}}\nworkload: {kind: flows, file: flows.cm}");
        Path trace = folder.resolve("trace.json");
        Map<String, Object> point = Json.read(
                        Call.of("run", file, "--json", "--trace", trace.toString())
                                .out(),
                        ExperimentResults.class)
                .runs()
                .get(0)
                .points()
                .get(0);
        // 100,000 bytes take 80 us at the file's 10 Gb/s.
        assertThat((Double) point.get("completion_us")).isBetween(80.0, 100.0);
        assertThat(Json.mappings(
                        Json.mapping(Json.read(Files.readString(trace))).get("traceEvents")))
                .extracting("ph")
                .contains("X");
        assertThat(Json.mappings(Call.of("describe", file, "--json").json().get("runs"))
                        .get(0)
                        .get("topology"))
                .isEqualTo(Map.of("hosts", 2L, "hosts_in_use", 2L, "switches", 1L, "links", 2L));
    }

    @Test
    void trafficReadsItsDistributionAndWritesARowForEachFlow() throws IOException {
        String sizes = write("sizes.txt", "# bytes percent\n1000 0\n3e3 100\n");
        String file = write("e.yaml", """
                system: {profile: ideal}
                workload: {kind: traffic, distribution: sizes.txt, load: 0.1, duration: 100us}
                repeats: 2
                """);
        Path rows = folder.resolve("flows.csv");
        ExperimentResults results = Json.read(
                Call.of("run", file, "--json", "--flows", rows.toString()).out(), ExperimentResults.class);

        List<String> lines = Files.readAllLines(rows);
        assertThat(lines.get(0)).isEqualTo("run,job,from,to,size_bytes,start_us,completion_us,slowdown");
        assertThat(lines.stream().filter(line -> line.startsWith("1,,")).count())
                .isEqualTo(results.runs().get(1).points().get(0).get("flows"));
        assertThat(lines.stream().skip(1).map(line -> Long.valueOf(line.split(",", -1)[4])))
                .allMatch(size -> size >= 1000 && size <= 3000);
        assertThat(Call.of("run", file).out()).contains("By flow size").containsPattern("\n +1 +2 +3,000 ");
        assertThat(Call.of("run", file, "--flows", sizes).err()).contains("a file that the experiment reads");

        String clean = Call.of("run", file, "--csv").out();
        for (String saved : List.of(
                "1000,0\n3000, 100\n",
                "1000;0%\n3000;100%\n",
                "1000\t0%\n3000\t100%\n",
                "\"1000\",\"0\",\n3000,100,\n,,\n")) {
            write("sizes.txt", saved);
            assertThat(Call.of("run", file, "--csv").out()).as(saved).isEqualTo(clean);
        }
        write("sizes.txt", "1,000 0\n3,000 100\n");
        assertThat(Call.of("run", file).err()).contains("line 1: a size must be a plain number, not `1,000`");
        write("sizes.txt", "size (kB),percent\n1,0\n3,100\n");
        assertThat(Call.of("run", file).err()).contains("line 1: this looks like a heading");
        write("sizes.txt", "0 0\n1000 50\n3000 97\n");
        assertThat(Call.of("run", file).err())
                .contains(
                        "line 2: workload.distribution: ",
                        "sizes.txt, line 3: the distribution ends at 97% and must reach 100%");
        write("sizes.txt", "0 0\n1000 50\n3000 40\n");
        assertThat(Call.of("run", file).err()).contains("line 3: the percent is lower than on line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            describe | {system: {profile: ideal}, workload: {kind: osu_bw}}                  | valid, 1 run
            import   | '# OSU MPI Latency Test v7.2\n# Size Latency (us)\n8 1.25\n' | 1.25
            """)
    void aFileMayBeAPipe(String command, String text, String printed) throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process writer = new ProcessBuilder("sh", "-c", "printf %s \"$0\" > \"$1\"", text, pipe.toString()).start();
        try {
            Call call = Call.of(command, pipe.toString());
            assertThat(call.out()).as(call.err()).contains(printed);
        } finally {
            writer.destroy();
        }
    }

    @Test
    void aFailedRunExitsWithOneAndKeepsTheOthers() throws IOException {
        Call call = Call.of("run", write("e.yaml", """
                system: {profile: ideal}
                workload: {kind: ib_write_lat, sizes: 8}
                faults: [{kind: loss, rate: 0}]
                sweep: {faults.0.rate: [0, 1]}
                """), "--json");
        assertThat(call.code()).isEqualTo(1);
        assertThat(Json.read(call.out(), ExperimentResults.class).runs())
                .extracting(RunResult::state)
                .containsExactly("succeeded", "failed");
        assertThat(call.err()).startsWith("Run 1 failed: ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run FILE --set system.adapter.rials=2|did you mean `rails`?",
                "run FILE --set seed|PATH=VALUE",
                "run FILE --threads 0|above 0",
                "run FILE --json --csv|not both",
                "run FILE --max-events 1|events",
                "run FILE.gone|no such file",
                "run FILE --trace FILE|the experiment itself",
                "run FILE --flows FILE.csv|kind flows or traffic",
                "describe FILE --max-runs 1|2 runs",
                "profiles idael|`ideal`",
                "profiles --delete|name the profile",
                "profiles lab --save FILE.gone|no such file",
                "rnu|run",
                "diagnose FILE --profile ib-edr --hosts a,b|go together",
                "diagnose FILE --profile ib-erd|`ib-edr`",
                "validate FILE --profile ib-edr|no measurements",
                "import FILE|no measurements"
            })
    void badInputExitsWithTwoAndNamesTheCause(String command, String cause) throws IOException {
        String file = write("e.yaml", SWEEP);
        Call call = Call.of(Stream.of(command.split(" "))
                .map(word -> word.replace("FILE", file))
                .toArray(String[]::new));
        assertThat(call.code()).isEqualTo(2);
        assertThat(call.out()).isEmpty();
        assertThat(call.err()).contains(cause);
    }

    @Test
    void validateScoresEachCurveAndRunPrintsARangeOrWhyThereIsNone() throws IOException {
        String measured =
                write("m.csv", "benchmark,size_bytes,value,unit\nosu_latency,8,1.02,us\nosu_latency,16,99,us\n");
        String experiment =
                write("e.yaml", "{workload: {kind: osu_latency, sizes: 8}, sweep: {system.profile: [ib-edr, ib-fdr]}}");

        assertThat(Call.of("validate", measured, "--profile", "ib-edr").out())
                .containsPattern("osu_latency +us +2 .* 1 of 2");
        assertThat(Call.of("run", experiment).out())
                .containsPattern("ib-edr +8B +[\\d.]+ +[\\d.]+ to [\\d.]+")
                .containsPattern("ib-fdr +8B +[\\d.]+ +none")
                .contains("No range: the profile states no fit");
    }

    @Test
    void diagnoseGivesItsVerdictFirstAndExitsWithOneWhenNotHealthy() throws IOException {
        String file = write("bw.txt", "Send BW Test\n#bytes BW average[Gb/sec]\n65536 24.30");
        String fabric = write("net.txt", "host a b\nswitch s\nlink a s 100Gb/s\nlink b s 25Gb/s");
        Call sick = Call.of("diagnose", file, "--profile", "ib-edr", "--topology", fabric, "--hosts", "a,b");
        assertThat(sick.code()).isEqualTo(1);
        assertThat(sick.out())
                .startsWith("Slower than ib-edr")
                .containsPattern("ib_send_bw +bandwidth +64KiB +3,037.50 .* slow")
                .contains("1. The cable between b and s", "--set system.fabric.link.rate=25Gb/s");
        Call well =
                Call.of("diagnose", file, "--profile", "ib-edr", "--set", "system.fabric.link.rate=25Gb/s", "--json");
        assertThat(well.code()).isZero();
        assertThat(well.json()).containsEntry("healthy", true);
        assertThat(Call.of("diagnose", fabric, "--profile", "ib-edr").err()).contains("--topology");
    }

    @Test
    void theOtherCommandsAnswer() throws IOException {
        assertThat(Call.of("--version").out()).containsPattern("fabricbench \\d+\\.\\d+");
        assertThat(Call.of("run", "--help").out()).contains("--threads");
        assertThat(Call.of("profiles").out()).contains("ideal");
        assertThat(Call.of(
                                "profiles",
                                write(
                                        "copy.yaml",
                                        Call.of("profiles", "ib-edr", "--yaml").out()))
                        .out())
                .contains("100Gb/s");
        assertThat(Call.of("profiles", "IB_EDR").out())
                .containsPattern("system.fabric.link.rate +100Gb/s +specification");
        assertThat(Call.of("describe", write("e.yaml", SWEEP)).out())
                .contains("valid, 2 runs")
                .containsPattern("link.rate +100Gb/s +experiment");
        assertThat(Call.of("import", write("osu.txt", "# OSU MPI Latency Test\n# Size Latency (us)\n8 1.25"), "--csv")
                        .out())
                .isEqualTo("benchmark,nodes,ranks_per_node,size_bytes,value,unit\nosu_latency,2,1,8,1.25,us\n");
    }
}
