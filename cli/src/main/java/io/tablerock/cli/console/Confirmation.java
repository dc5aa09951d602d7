package io.tablerock.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import picocli.CommandLine.Option;

/** The {@code --yes} option of a destructive command, and the question that it answers. */
public final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. Needed where there is no terminal to ask at.")
    private boolean given;

    /**
     * Returns only if the user agrees.
     *
     * @param action what will happen and where, such as {@code "delete the table people at http://..."}
     */
    public void require(String action) {
        if (given) {
            return;
        }
        if (!Terminal.STDIN.isAttached()) {
            throw new CommandException("this would " + action + "; pass --yes to go ahead without a terminal");
        }
        Stderr.print(Terminal.printable("This will " + action + ". Go ahead? [y/N] "));
        if (!answer().matches("(?i)\\s*y(es)?\\s*")) {
            throw new CommandException("nothing was changed");
        }
    }

    private static String answer() {
        try {
            return requireNonNullElse(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
        } catch (IOException failure) {
            throw CommandException.cannot("read the answer", failure);
        }
    }
}
