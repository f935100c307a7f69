package io.fabricbench.system;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the build has assembled, and the ways to start it. */
final class Distribution {
    static final Path HOME =
            Path.of("../platform/target/fabricbench").toAbsolutePath().normalize();

    private Distribution() {}

    static Child command(String name, Map<String, String> variables, Object... arguments) {
        List<String> command =
                new ArrayList<>(List.of(HOME.resolve("bin/fabricbench").toString()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new Child(name, new ProcessBuilder(command), variables).start();
    }

    /** One service on its own class path, as a container would run it. */
    static Child service(String name, String module, String mainClass, Map<String, String> variables) {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms96m",
                "-Xmx512m",
                "-cp",
                HOME.resolve("lib/io.fabricbench." + module + ".jar").toString(),
                "io.fabricbench." + mainClass);
        return new Child(name, java, variables);
    }

    /** The results of {@code fabricbench run}. */
    static JsonNode localRuns(String experiment) {
        return command("run", Map.of(), "run", Scratch.write("local.yaml", experiment), "--json")
                .json()
                .get("runs");
    }
}
