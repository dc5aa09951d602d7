package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.engine.verify.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock verify}. */
@Command(
        name = "verify",
        description = "Check every checksum, row and index in a stopped server's data folder, without changing it.")
final class VerifyCommand implements Runnable {
    @Mixin
    private DataFolderOption data = new DataFolderOption();

    @Mixin
    private JsonOption output = new JsonOption();

    @Override
    public void run() {
        Verification found = Verification.of(data.path());
        output.print(found, () -> print(found));
        if (!found.faults().isEmpty()) {
            throw new CommandException("the data in " + data.path()
                    + " is damaged; restore a backup, or see what 'tablerock repair' would keep");
        }
    }

    static void print(Verification found) {
        if (found.faults().isEmpty()) {
            Stdout.line("Sound. Tables: " + found.tables() + ". Entities: " + found.entities() + ".");
        }
        found.faults().forEach(fault -> Stdout.line("Damaged: " + fault));
    }
}
