package io.fabricbench.cli.serve;

import java.io.PrintWriter;
import java.nio.file.Path;

/** All the services on one machine. Found by {@link java.util.ServiceLoader}. */
public interface Platform {
    /** What the command line asks for. */
    record Options(String host, int port, Path data, int workers, boolean demo) {}

    /**
     * Serves until the JVM is told to stop.
     *
     * @throws io.fabricbench.emulator.input.BadInput if it cannot start with these options or settings
     */
    void serve(Options options, PrintWriter out) throws InterruptedException;
}
