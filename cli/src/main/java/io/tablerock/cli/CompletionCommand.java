package io.tablerock.cli;

import io.tablerock.cli.console.Stdout;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code tablerock completion}. */
@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = {"%nExample:", "  source <(tablerock completion)"})
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        CommandLine root = Main.commandLine(Subcommands.all());
        AutoComplete.bash(root.getCommandName(), root).lines().forEach(Stdout::line);
    }
}
