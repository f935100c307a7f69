package io.fabricbench.cli.remote;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows how far an experiment is. */
@Command(name = "status", description = "Shows how far an experiment on a server is.")
public final class StatusCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", description = "The experiment.")
    private String id;

    @Option(names = "--wait", description = "Waits for its end, and exits 1 unless it succeeded.")
    private boolean wait;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    @Mixin
    private ServerOptions server;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Api api = server.connect();
        if (wait) {
            new Follower(api, server.err()).await(id);
        }
        Document experiment = api.get(Api.experiment(id));
        if (json) {
            experiment.print(server.out());
        } else {
            print("name", experiment.text("name"));
            print("state", experiment.text("state"));
            print("runs", Summaries.counts(experiment));
            print("owner", experiment.text("owner"));
            print("submitted", Summaries.time(experiment.text("created_at")));
            print("finished", Summaries.time(experiment.text("finished_at")));
            print("page", api.page(id));
            warnIfNoWorker(api, experiment, server.err());
        }
        return wait ? Summaries.exitCode(experiment) : 0;
    }

    /** Only a hint, so an outage neither delays the command nor fails it. */
    static void warnIfNoWorker(Api api, Document experiment, PrintWriter err) throws InterruptedException {
        if (experiment.text("state").equals("queued")
                && api.peek("/workers")
                        .filter(workers -> workers.children("items").isEmpty())
                        .isPresent()) {
            err.println("No worker is connected, so it waits in the queue.");
        }
    }

    private void print(String label, String value) {
        if (!value.isEmpty()) {
            server.out().printf("%-10s %s%n", label, Summaries.plain(value));
        }
    }
}
