package io.tablerock.cli.firststart;

import static java.util.Objects.requireNonNull;

import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Stderr;
import io.tablerock.engine.table.Staging;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.ReadOptions;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.format.RowReader;
import io.tablerock.protocol.model.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Stages one table for each file of a folder. The files of a subfolder that is named after an account go to that
 * account, and the others to the first account.
 */
final class SeedFolder {
    private record Destination(String account, TableName table) {}

    private record Seed(Path file, Format format) {}

    private final Staging staging;
    private final Tally tally;
    private final List<String> accounts;
    private final Map<Destination, Seed> seeds = new LinkedHashMap<>();

    SeedFolder(Staging staging, Tally tally, List<String> accounts) {
        this.staging = staging;
        this.tally = tally;
        this.accounts = accounts;
    }

    void stage(Path folder) {
        for (Path entry : entriesOf(folder)) {
            if (Files.isDirectory(entry) && accounts.contains(nameOf(entry))) {
                entriesOf(entry).forEach(file -> consider(file, nameOf(entry)));
            } else {
                consider(entry, accounts.get(0));
            }
        }
        if (seeds.isEmpty()) {
            Stderr.line("There is no seed file in " + folder);
        }
        seeds.forEach((destination, seed) -> {
            if (tally.addTable(destination.account, destination.table)) {
                copy(seed, staging.addTable(destination.account, destination.table));
            } else {
                Stderr.line("Ignoring " + seed.file + ", as Azurite's data has that table.");
            }
        });
    }

    private void consider(Path file, String account) {
        Format format = Files.isDirectory(file) ? null : Format.ofFile(nameOf(file));
        if (format == null) {
            Stderr.line("Ignoring " + file + ", which is neither CSV, TSV or JSON nor an account's folder.");
            return;
        }
        String table = format.stemOf(nameOf(file));
        if (!TableName.isLegal(table)) {
            throw new CommandException(
                    file + ": a seed file is named after its table, and Azure allows no table called '" + table + "'");
        }
        Seed other = seeds.put(new Destination(account, TableName.of(table)), new Seed(file, format));
        if (other != null) {
            throw new CommandException(other.file + " and " + file + " are seeds of the same table");
        }
    }

    private void copy(Seed seed, Staging.StagedTable table) {
        try (InputStream in = Files.newInputStream(seed.file);
                RowReader rows = seed.format.read(in, ReadOptions.DEFAULT)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (!table.insert(row.key(), row.properties())) {
                    throw new BadInputException(row.place() + ": an earlier row has the same key");
                }
                tally.addEntity();
            }
            rows.notes().forEach(note -> Stderr.line(seed.file + ": " + note));
        } catch (BadInputException bad) {
            throw new CommandException(seed.file + ": " + bad.getMessage());
        } catch (IOException failure) {
            throw CommandException.cannot("read " + seed.file, failure);
        } catch (UncheckedIOException failure) {
            throw CommandException.cannot("read " + seed.file, requireNonNull(failure.getCause()));
        }
    }

    /** Leaves out what Git, macOS, Kubernetes and an open spreadsheet put in a folder. */
    private static List<Path> entriesOf(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            !nameOf(entry).startsWith(".") && !nameOf(entry).startsWith("~$"))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw CommandException.cannot("read " + folder, failure);
        }
    }

    private static String nameOf(Path entry) {
        return String.valueOf(entry.getFileName());
    }
}
