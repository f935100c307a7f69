package io.fabricbench.cli.serve;

import io.fabricbench.emulator.input.BadInput;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Starts the whole platform. */
@Command(
        name = "serve",
        description = "Starts the whole platform here: dashboard, REST API, scheduler, workers and PostgreSQL.",
        footer = {
            "",
            "Set FABRICBENCH_ADMIN_TOKEN or FABRICBENCH_OIDC_ISSUER to ask callers for a token.",
            "docs/service.md has the other settings."
        })
public final class ServeCommand implements Callable<Integer> {
    private static final int MOST_WORKERS = 256;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: 127.0.0.1). Anything but loopback needs authentication.")
    private String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "PORT", description = "The port (default: 8080), or 0 for any free one.")
    private int port = 8080;

    @Option(names = "--data", paramLabel = "DIR", description = "Where everything is stored (default: ~/.fabricbench).")
    private Path data = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".fabricbench");

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Worker processes, which share the cores (default: 1, on all of them).")
    private int workers = 1;

    @Option(names = "--demo", description = "Submits the examples, unless this data folder has had them.")
    private boolean demo;

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new BadInput("--port must be from 0 to 65535, not " + port);
        }
        if (workers < 0 || workers > MOST_WORKERS) {
            throw new BadInput("--workers must be from 0 to " + MOST_WORKERS + ", not " + workers);
        }
        ServiceLoader.load(Platform.class)
                .findFirst()
                .orElseThrow(() ->
                        new BadInput("this installation has no services: use `./fabricbench serve` in a checkout"))
                .serve(
                        new Platform.Options(host, port, data.toAbsolutePath().normalize(), workers, demo),
                        spec.commandLine().getOut());
        return 0;
    }
}
