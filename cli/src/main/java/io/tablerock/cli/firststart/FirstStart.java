package io.tablerock.cli.firststart;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Stderr;
import io.tablerock.engine.TableEngine;
import io.tablerock.engine.table.Staging;
import io.tablerock.interchange.format.AzuriteFile;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.account.Account;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads Azurite's data and the seeds in one commit, once in the life of a data folder.
 *
 * <p>A start is the first if the folder has neither a table nor the marker. A load that fails or is killed leaves
 * neither, so the next start tries again. The marker is written before any client can delete a table, so deleted tables
 * never come back. A crash between the commit and the marker leaves tables, and the next start adds the marker.
 *
 * <p>A shared store holds its own marker, which goes in with the load. Of servers that start together, one loads.
 */
public final class FirstStart {
    private static final String MARKER = "LOADED";

    private final @Nullable Path dataFolder;
    private final boolean isShared;
    private final List<String> accounts;
    private final @Nullable Path seeds;

    /** Throws {@link CommandException} if {@code seeds} is no folder. */
    public FirstStart(ServerConfig config, @Nullable Path seeds) {
        if (seeds != null && !Files.isDirectory(seeds)) {
            throw new CommandException("--seed takes a folder, and " + seeds + " is none");
        }
        this.dataFolder = config.dataFolder();
        this.accounts = config.accounts().stream().map(Account::name).toList();
        this.seeds = seeds;
        this.isShared = config.sharedStore() != null;
    }

    /** Throws {@link CommandException}, with nothing loaded, if any file is bad. */
    public void load(TableEngine engine) {
        Path azuriteFile = azuriteFile();
        if (azuriteFile == null && seeds == null) {
            return;
        }
        Path marker = dataFolder == null ? null : dataFolder.resolve(MARKER);
        if (marker != null && Files.exists(marker)) {
            Stderr.line("Loading nothing, as the first start is past. To load again, delete every table and " + marker);
            return;
        }
        if (isShared && engine.accountData().isMarkedLoaded()) {
            Stderr.line("Loading nothing, as the first start is past.");
            return;
        }
        if (accounts.stream().anyMatch(account -> hasTables(engine, account))) {
            Stderr.line("Loading nothing, as there are tables already.");
            if (isShared) {
                engine.accountData().markLoaded();
            }
        } else if (!fill(engine, azuriteFile)) {
            return;
        }
        if (marker != null) {
            write(marker);
        }
    }

    private @Nullable Path azuriteFile() {
        Path file = dataFolder == null ? null : dataFolder.resolve(AzuriteFile.NAME);
        return file != null && Files.exists(file) ? file : null;
    }

    /** False if the files held no table. */
    private boolean fill(TableEngine engine, @Nullable Path azuriteFile) {
        try (Staging staging = engine.accountData().staging()) {
            Tally tally = new Tally();
            if (azuriteFile != null) {
                new AzuriteImport(staging, tally, accounts).stage(azuriteFile);
            }
            if (seeds != null) {
                new SeedFolder(staging, tally, accounts).stage(seeds);
            }
            if (tally.isEmpty()) {
                return false;
            }
            if (isShared) {
                staging.publishAsFirstLoad();
            } else {
                staging.publish(false);
            }
            Stderr.line("Loaded " + tally + ".");
            return true;
        } catch (ServiceException refused) {
            if (isShared && engine.accountData().isMarkedLoaded()) {
                Stderr.line("Loading nothing, as another server has just done so.");
                return false;
            }
            throw new CommandException("nothing was loaded: " + refused.getMessage());
        }
    }

    private static boolean hasTables(TableEngine engine, String account) {
        return !engine.queries()
                .tables(account, Filter.ALL, 1, null)
                .join()
                .items()
                .isEmpty();
    }

    private static void write(Path marker) {
        try (FileChannel file = FileChannel.open(marker, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.force(true);
        } catch (IOException failure) {
            throw CommandException.cannot("write " + marker, failure);
        }
    }
}
