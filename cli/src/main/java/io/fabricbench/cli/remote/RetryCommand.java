package io.fabricbench.cli.remote;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Queues an experiment's unfinished runs again. */
@Command(name = "retry", description = "Queues again the runs of an experiment that failed or were cancelled.")
public final class RetryCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", description = "The experiment.")
    private String id;

    @Option(names = "--wait", description = "Waits for its end, and exits 1 unless it succeeded.")
    private boolean wait;

    @Option(names = "--json", description = "Prints the experiment as JSON.")
    private boolean json;

    @Mixin
    private ServerOptions server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Api api = server.connect();
        Document experiment = api.post(Api.experiment(id) + "/retry");
        if (wait) {
            experiment = new Follower(api, server.err()).await(id);
        }
        Summaries.print(experiment, json, server.out());
        return wait ? Summaries.exitCode(experiment) : 0;
    }
}
