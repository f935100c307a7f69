package io.fabricbench.cli.remote;

import java.io.IOException;
import picocli.CommandLine.Option;

/** A server whose answer is put into words, or printed as it came. */
class DocumentOptions extends ServerOptions {
    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    /** What a command prints when JSON is not asked for. */
    interface Words {
        void print() throws InterruptedException;
    }

    final void print(Document answer, Words words) throws IOException, InterruptedException {
        if (json) {
            answer.print(out());
        } else {
            words.print();
        }
    }
}
