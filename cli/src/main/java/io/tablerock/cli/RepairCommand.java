package io.tablerock.cli;

import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Stdout;
import io.tablerock.engine.verify.Repair;
import io.tablerock.engine.verify.Verification;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tablerock repair}. */
@Command(
        name = "repair",
        description =
                "Rebuild a damaged data folder from what can still be read. It says what is lost, and asks first.")
final class RepairCommand implements Runnable {
    @Mixin
    private DataFolderOption data = new DataFolderOption();

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Override
    public void run() {
        try (Repair repair = new Repair(data.path())) {
            Verification found = repair.verify();
            VerifyCommand.print(found);
            if (found.faults().isEmpty()) {
                Stdout.line("There is nothing to repair.");
                return;
            }
            Repair.Plan plan = repair.plan();
            plan.losses().forEach(loss -> Stdout.line("Lost: " + loss));
            if (plan.losses().isEmpty()) {
                Stdout.line("No write is known to be lost.");
            }
            plan.tables().forEach(table -> Stdout.line("Kept: " + table));
            Stdout.line("Readable. Tables: " + plan.tables().size() + ". Entities: " + plan.entities() + ".");
            confirmation.require("rebuild " + data.path() + " from what is readable");
            Stdout.line("Repaired. The old files are in " + repair.apply(Instant.now()) + ".");
        }
    }
}
