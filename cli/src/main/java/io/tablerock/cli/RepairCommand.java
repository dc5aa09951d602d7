package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Stdout;
import io.tablerock.engine.verify.Repair;
import io.tablerock.engine.verify.Verification;
import io.tablerock.server.account.Account;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

    @Option(
            names = "--orphans-to",
            paramLabel = "ACCOUNT",
            description = "Keep entities whose table's record is lost, in new tables of this account.")
    private @Nullable String orphanAccount;

    @Override
    public void run() {
        if (orphanAccount != null && !Account.isLegalName(orphanAccount)) {
            throw new CommandException(
                    "--orphans-to takes the name of an account: 3 to 24 lower-case letters and digits");
        }
        try (Repair repair = new Repair(data.path(), orphanAccount)) {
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
            if (plan.leavesOrphans()) {
                Stdout.line("To keep the entities that belong to no table, give --orphans-to ACCOUNT.");
            }
            plan.tables().forEach(table -> Stdout.line("Kept: " + table));
            Stdout.line("Readable. Tables: " + plan.tables().size() + ". Entities: " + plan.entities() + ".");
            confirmation.require("rebuild " + data.path() + " from what is readable");
            Stdout.line("Repaired. The old files are in " + repair.apply(Instant.now()) + ".");
        }
    }
}
