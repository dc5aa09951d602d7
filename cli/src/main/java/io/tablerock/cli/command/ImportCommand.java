package io.tablerock.cli.command;

import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.InputFile;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stderr;
import io.tablerock.interchange.format.BadInputException;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.RowReader;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.SortedRows;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock import}. */
@Command(
        name = "import",
        description =
                "Load a file into a table, which is created if need be. The whole file is checked before any row is written.",
        footer = {
            "%nExamples:",
            "  tablerock import people people.jsonl.gz --if-exists replace",
            "  tablerock import people staff.csv --partition-key Country --row-key Id",
            "  some-program | tablerock import people - --format csv"
        })
public final class ImportCommand implements Callable<Integer> {
    @Mixin
    private TableArgument table = new TableArgument();

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "JSON Lines, a JSON array or CSV, perhaps in gzip; - for standard input.")
    private String name = "";

    @Option(
            names = "--if-exists",
            paramLabel = "ACTION",
            description = "For a key that is taken: fail (the default), skip, merge or replace.")
    private IfExists ifExists = IfExists.FAIL;

    @Option(names = "--dry-run", description = "Only check the file.")
    private boolean dryRun;

    @Mixin
    private FormatOptions formats = new FormatOptions();

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public Integer call() {
        TableClient target = service.tableForBulkWork(table.name());
        try (SortedRows rows = new SortedRows(ifExists)) {
            List<String> notes = read(new InputFile(name), rows, target);
            if (dryRun) {
                notes.forEach(Stderr::line);
                json.report(
                        Json.object("rows", rows.size()), "The file has " + Amounts.of(rows.size(), "good row") + ".");
                return 0;
            }
            return BulkWrite.run(parallel, pool -> {
                TableImport result = TableImport.write(target, rows, ifExists, pool);
                json.print(result.details(), () -> {});
                if (result.failure() == null) {
                    notes.forEach(Stderr::line);
                    json.tell(result.summary());
                }
                return result.failure();
            });
        }
    }

    /** Returns what the user should know of how the file was read. */
    private List<String> read(InputFile file, SortedRows rows, TableClient target) {
        Format format = formats.formatOf(name, Format.JSONL);
        try (InputStream in = file.open();
                Progress progress = file.progress("Checking");
                RowReader reader = format.read(progress.watch(in), reading.with(formats))) {
            if (!dryRun) {
                target.exists();
            }
            rows.fill(reader::next);
            List<String> notes = new ArrayList<>(reader.notes());
            if (rows.repeats() > 0) {
                notes.add(Amounts.of(rows.repeats(), "row") + " repeated an earlier key, and --if-exists applied.");
            }
            return notes;
        } catch (BadInputException bad) {
            String message = String.valueOf(bad.getMessage());
            boolean mayBeCsv = Format.ofFile(name) == null && message.startsWith("line 1: not valid JSON");
            throw new CommandException(
                    file + ": " + message + (mayBeCsv ? "; for CSV, add --format csv" : "") + ". Nothing was written.");
        } catch (IOException failure) {
            throw CommandException.cannot("read " + file, failure);
        }
    }
}
