package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.RemoteTarget;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.client.Tables;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.Importer;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tablerock copy}. */
@Command(
        name = "copy",
        description = "Copy tables from one service to another. If it stops, run it again.",
        footer = {
            "%nExamples:",
            "  tablerock copy --from \"$PRODUCTION\" --to UseDevelopmentStorage=true",
            "  tablerock copy --from \"$OLD\" --to \"$NEW\" --table people --if-exists replace"
        })
public final class CopyCommand implements Callable<Integer> {
    @Option(
            names = "--from",
            required = true,
            paramLabel = "CONNECTION",
            description = "The source's connection string, or env:NAME for the variable that holds it.")
    private String from = "";

    @Option(names = "--to", required = true, paramLabel = "CONNECTION", description = "The same for the destination.")
    private String to = "";

    @Option(names = "--table", paramLabel = "TABLE", split = ",", description = "Only these tables. Default: all.")
    private List<TableName> tables = new ArrayList<>();

    @Option(names = "--to-table", paramLabel = "TABLE", description = "Another name for the copy of one --table.")
    private @Nullable TableName toTable;

    @Mixin
    private FilterOption filter = new FilterOption();

    @Option(
            names = "--if-exists",
            paramLabel = "ACTION",
            description = "For a key that the destination has: skip (the default), replace, merge or fail.")
    private IfExists ifExists = IfExists.SKIP;

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() {
        Query query = filter.query(List.of());
        ServiceClient source = clientOf("--from", from);
        ServiceClient destination = clientOf("--to", to);
        if (toTable != null && tables.size() != 1) {
            throw new CommandException("--to-table needs exactly one --table");
        }
        if (source.connection().endpoint().equals(destination.connection().endpoint())
                && (toTable == null || tables.contains(toTable))) {
            throw new CommandException("--from and --to are the same; --to-table copies a table within one account");
        }
        List<TableName> names = tables.isEmpty() ? new Tables(source).list() : tables;
        for (TableName name : tables) {
            if (!new TableClient(source, name).exists()) {
                throw new CommandException("there is no table " + name + " at " + source.connection());
            }
        }
        return BulkWrite.run(parallel, pool -> {
            List<Map<String, Object>> counts = new ArrayList<>();
            for (TableName name : names) {
                TableImport result = copy(
                        new TableClient(source, name),
                        query,
                        new TableClient(destination, requireNonNullElse(toTable, name)),
                        pool);
                if (result.report().failure() != null) {
                    return result.report().failure() + ". " + result.summary() + " Run the command again to finish.";
                }
                json.tell(result.summary());
                counts.add(result.counts());
            }
            json.report(Json.object("tables", counts), "Copied " + Amounts.of(names.size(), "table") + ".");
            return null;
        });
    }

    private TableImport copy(TableClient source, Query query, TableClient destination, WritePool pool) {
        try (Progress progress = Progress.ofRows("Copying " + source.name(), Progress.UNKNOWN)) {
            Importer importer = new Importer(new RemoteTarget(destination), ifExists, pool, progress::advance);
            BulkWrite.feed(pool, () -> {
                destination.createIfMissing();
                parallel.scan(source, query, page -> importer.write(page.rows()));
            });
            return new TableImport(destination.name(), importer.finish());
        }
    }

    private static ServiceClient clientOf(String option, String text) {
        String connection = text.startsWith("env:") ? System.getenv(text.substring("env:".length())) : text;
        if (connection == null) {
            throw new CommandException(option + ": there is no such variable");
        }
        try {
            return ServiceClient.forBulkWork(ConnectionString.parse(connection));
        } catch (IllegalArgumentException invalid) {
            throw new CommandException(option + ": " + invalid.getMessage());
        }
    }
}
