package io.fabricbench.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checkout's launcher, in a small checkout whose Maven only notes its calls and leaves a launcher that echoes. */
class LauncherIT {
    private Path checkout;
    private Path tools;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        checkout = Files.createDirectories(folder.resolve("a checkout"));
        tools = Files.createDirectories(folder.resolve("tools"));
        Files.copy(Path.of("../fabricbench"), checkout.resolve("fabricbench"), StandardCopyOption.COPY_ATTRIBUTES);
        for (String source :
                List.of("pom.xml", "emulator/src/main/A.java", "emulator/src/test/B.java", "web-ui/src/c.ts")) {
            Files.createDirectories(checkout.resolve(source).getParent());
            Files.createFile(checkout.resolve(source));
        }
        for (String module : List.of("emulator", "cli", "web-ui", "platform")) {
            Files.createFile(Files.createDirectories(checkout.resolve(module)).resolve("pom.xml"));
        }
        Files.writeString(tools.resolve("mvn"), """
                #!/bin/sh
                echo "noise from the build"
                test ! -e broken || exit 1
                echo "$*" >>builds
                until [ "$1" = --projects ]; do shift; done
                mkdir -p "$2/target/fabricbench/bin" "$2/target/fabricbench/libexec"
                printf '#!/bin/sh\\nprintf "[%%s]" "$@"\\n' >"$2/target/fabricbench/bin/fabricbench"
                printf '#!/bin/sh\\nexit 1\\n' >"$2/target/fabricbench/libexec/archive-classes"
                """);
        Files.setPosixFilePermissions(tools.resolve("mvn"), PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void commandsThatStartTogetherShareOneBuildAndKeepTheirOutputClean() throws IOException {
        List<Child> commands = IntStream.range(0, 4)
                .mapToObj(number -> launch("run", "a b.yaml", "*"))
                .toList();

        assertThat(commands).allSatisfy(command -> assertThat(command.output()).isEqualTo("[run][a b.yaml][*]"));
        assertThat(builds()).singleElement().asString().contains("--projects cli ");
    }

    @Test
    void onlyASourceOfTheCommandCausesABuild() throws IOException {
        launch("run").output();
        launch("serve").output();

        afterTheBuilds("emulator/src/test/B.java");
        Files.createDirectories(checkout.resolve("my data/postgresql"));
        launch("run").output();
        launch("serve").output();
        assertThat(builds()).hasSize(2);

        afterTheBuilds("web-ui/src/c.ts");
        launch("run").output();
        launch("serve").output();
        assertThat(builds()).hasSize(3).last().asString().contains("--projects platform ");

        Files.delete(checkout.resolve("emulator/src/main/A.java"));
        launch("run").output();
        assertThat(builds()).hasSize(4);
    }

    @Test
    void aFailedBuildRunsNothingStale() throws IOException {
        launch("run").output();
        afterTheBuilds("pom.xml");
        Files.createFile(checkout.resolve("broken"));

        Child command = launch("run");

        assertThat(command.exitCode()).isEqualTo(2);
        assertThat(command.printed()).isEmpty();
        assertThat(command.errors()).contains("noise from the build", "the build failed");
    }

    @Test
    void aMissingJdkIsNamed() {
        Child command = new Child(
                        "launcher",
                        new ProcessBuilder(checkout + "/fabricbench", "run"),
                        Map.of("JAVA_HOME", tools.toString()))
                .start();

        assertThat(command.exitCode()).isEqualTo(2);
        assertThat(command.errors()).contains("a JDK", "apt install");
    }

    @Test
    void thePackagesLauncherWorksThroughALinkAndKeepsTheJvmOffStandardOutput() throws IOException {
        Path link = Files.createSymbolicLink(checkout.resolve("linked"), Distribution.HOME.resolve("bin/fabricbench"));
        // A collector of the user's choice, a setting that draws a warning, and a missing archive.
        String options = "-XX:+UseParallelGC -Xms48m -XX:NewSize=64m -XX:SharedArchiveFile=missing.jsa";

        Child command = new Child(
                        "profiles",
                        new ProcessBuilder(link.toString(), "profiles"),
                        Map.of("FABRICBENCH_JAVA_OPTS", options))
                .start();

        assertThat(command.output()).contains("ib-edr").doesNotContain("NewSize");
        assertThat(command.errors()).contains("NewSize");
    }

    private Child launch(String... arguments) {
        List<String> command = Stream.concat(Stream.of(checkout + "/fabricbench"), Stream.of(arguments))
                .toList();
        return new Child("launcher", new ProcessBuilder(command), Map.of("PATH", tools + ":" + System.getenv("PATH")))
                .start();
    }

    private void afterTheBuilds(String source) throws IOException {
        Files.setLastModifiedTime(
                checkout.resolve(source), FileTime.from(Instant.now().plusSeconds(60)));
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds"));
    }
}
