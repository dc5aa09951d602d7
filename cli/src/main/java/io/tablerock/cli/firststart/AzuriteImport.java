package io.tablerock.cli.firststart;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Stderr;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.table.Staging;
import io.tablerock.interchange.format.AzuriteFile;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.protocol.model.Entity;
import io.tablerock.server.account.Account;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Stages every table of Azurite's data file, which it only reads. Entities keep their Timestamps, and so their ETags. */
final class AzuriteImport {
    private final Staging staging;
    private final Tally tally;
    private final List<String> servedAccounts;

    AzuriteImport(Staging staging, Tally tally, List<String> servedAccounts) {
        this.staging = staging;
        this.tally = tally;
        this.servedAccounts = servedAccounts;
    }

    void stage(Path path) {
        try (InputStream in = Files.newInputStream(path);
                AzuriteFile file = new AzuriteFile(in)) {
            if (!file.tables().isEmpty()) {
                Stderr.line("Importing Azurite's tables from " + path);
            }
            List<String> accounts = file.tables().stream()
                    .map(AzuriteFile.Table::account)
                    .distinct()
                    .toList();
            accounts.forEach(AzuriteImport::checkName);
            for (AzuriteFile.Table table = file.nextTable(); table != null; table = file.nextTable()) {
                tally.addTable(table.account(), table.name());
                TableRecord record = new TableRecord(table.name(), 0)
                        .withPolicies(table.settings().accessPolicies());
                copyEntities(file, staging.addTable(table.account(), record));
            }
            file.accountSettings().forEach((account, settings) -> {
                checkName(account);
                staging.setServiceProperties(account, settings.serviceProperties());
            });
            // There is no second import, so data that was left out now would be out of reach for good.
            accounts.stream()
                    .filter(account -> !servedAccounts.contains(account))
                    .forEach(
                            account -> Stderr.line(
                                    "The account " + account
                                            + " is imported too, and will be served once TABLEROCK_ACCOUNTS or AZURITE_ACCOUNTS lists it."));
        } catch (BadInputException bad) {
            throw new CommandException(path + ": " + bad.getMessage()
                    + " (nothing was loaded: mend this in Azurite, or move the file away to start without it)");
        } catch (IOException failure) {
            throw CommandException.cannot("read " + path, failure);
        }
    }

    private void copyEntities(AzuriteFile file, Staging.StagedTable table) throws IOException {
        for (Entity entity = file.nextEntity(); entity != null; entity = file.nextEntity()) {
            if (entity.timestamp() == 0) {
                table.insert(entity.key(), entity.properties());
            } else {
                table.put(entity);
            }
            tally.addEntity();
        }
    }

    private static void checkName(String account) {
        if (!Account.isLegalName(account)) {
            throw new BadInputException("Azure allows no account called '" + account + "'");
        }
    }
}
