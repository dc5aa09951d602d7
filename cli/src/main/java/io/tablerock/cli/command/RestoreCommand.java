package io.tablerock.cli.command;

import io.tablerock.cli.client.RefusedException;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.InputFile;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.engine.backup.BackupSize;
import io.tablerock.engine.backup.Restored;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock restore}. */
@Command(
        name = "restore",
        description = "Bring a backup back into a running Tablerock, whole or not at all.",
        footer = {
            "%nExamples:",
            "  tablerock restore shop.backup",
            "  zstd -dc shop.backup.zst | tablerock restore - --table orders --replace --yes"
        })
public final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "The backup; - for standard input.")
    private String name = "";

    @Option(names = "--table", paramLabel = "TABLE", description = "Only this table.")
    private @Nullable TableName table;

    @Option(names = "--replace", description = "Overwrite what is there.")
    private boolean replace;

    @Option(
            names = "--without-ttl",
            description = "Turn expiry off, and bring back rows that have expired since the backup.")
    private boolean withoutTtl;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        InputFile file = new InputFile(name);
        String path = (table == null ? "" : "tables/" + table + "/")
                + (replace ? "restore/replace" : "restore")
                + (withoutTtl ? "/without-ttl" : "");
        Restored size;
        try (InputStream in = file.open()) {
            if (replace) {
                confirmation.require("replace "
                        + (table == null
                                ? "the service properties, and every table that the backup also has,"
                                : "the table " + table)
                        + " at " + service.connection() + " from " + file);
            }
            try (Progress progress = file.progress("Restoring")) {
                size = Json.convert(service.admin().upload(path, progress.watch(in)), Restored.class);
            }
        } catch (RefusedException refused) {
            throw refused.status() == 409 && !replace
                    ? new CommandException(refused.getMessage() + "; --replace overwrites")
                    : refused;
        } catch (IOException failure) {
            throw CommandException.cannot("read " + file, failure);
        }
        json.report(
                size,
                "Restored " + BackupCommand.describe(new BackupSize(size.tables(), size.entities())) + "."
                        + (size.expired() == 0
                                ? ""
                                : " Left out " + Amounts.of(size.expired(), "expired row")
                                        + "; --without-ttl restores such rows too."));
    }
}
