package io.fabricbench.cli.remote;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Stops an experiment. */
@Command(name = "cancel", description = "Cancels the runs of an experiment that are queued or running.")
public final class CancelCommand implements Callable<Integer> {
    @Mixin
    private ExperimentOnServer target;

    @Override
    public Integer call() throws IOException, InterruptedException {
        target.summarise(target.connect().post(target.route() + "/cancel"));
        return 0;
    }
}
