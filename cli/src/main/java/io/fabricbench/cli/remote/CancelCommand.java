package io.fabricbench.cli.remote;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stops an experiment. */
@Command(name = "cancel", description = "Cancels the runs of an experiment that are queued or running.")
public final class CancelCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", description = "The experiment.")
    private String id;

    @Option(names = "--json", description = "Prints the experiment as JSON.")
    private boolean json;

    @Mixin
    private ServerOptions server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Summaries.print(server.connect().post(Api.experiment(id) + "/cancel"), json, server.out());
        return 0;
    }
}
