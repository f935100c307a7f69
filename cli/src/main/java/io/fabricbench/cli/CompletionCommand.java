package io.fabricbench.cli;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.experiment.document.Names;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints the script that completes commands and flags. One script serves both shells. */
@Command(
        name = "completion",
        description = "Prints a script that completes commands and flags in bash or zsh.",
        footer = {"", "Write it to a file, and source that from ~/.bashrc or ~/.zshrc."})
final class CompletionCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. Both get the same script.")
    private String shell = "bash";

    @Override
    public Integer call() {
        if (!List.of("bash", "zsh").contains(shell)) {
            throw new BadInput("there is completion for bash and zsh, but not for " + Names.quoted(shell));
        }
        CommandLine all = Fabricbench.commandLine(Fabricbench.COMMANDS);
        PrintWriter out = spec.commandLine().getOut();
        out.print(AutoComplete.bash(all.getCommandName(), all));
        out.flush();
        return Fabricbench.DONE;
    }
}
