package io.fabricbench.cli.remote;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Removes experiments for good. */
@Command(
        name = "delete",
        description = "Deletes experiments from a server, with the results and files that no other uses.")
public final class DeleteCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "The experiments.")
    private List<String> ids;

    @Mixin
    private ServerOptions server;

    @Override
    public Integer call() throws InterruptedException {
        Api api = server.connect();
        for (String id : ids) {
            api.delete(Api.experiment(id));
            server.out().println("Deleted " + id);
        }
        return 0;
    }
}
