package io.tablerock.cli.command;

import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.client.Tables;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stdout;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.TableStats;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock table}. */
@Command(
        name = "table",
        description = "List, create, delete, empty and measure tables.",
        footer = {
            "%nExamples:",
            "  tablerock table create people --if-not-exists",
            "  tablerock table stats people --json",
            "  tablerock table truncate people --yes"
        })
public final class TableCommand {
    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Command(name = "list", description = "Print the names of the tables, one a line.")
    void list() {
        List<String> names = new Tables(service.client())
                .list().stream().map(TableName::toString).toList();
        json.print(names, () -> names.forEach(Stdout::line));
    }

    @Command(name = "create", description = "Create a table.")
    void create(
            @Parameters(paramLabel = "TABLE") TableName table,
            @Option(names = "--if-not-exists", description = "Succeed if it is there already.") boolean mayExist) {
        boolean created = new Tables(ServiceClient.forBulkWork(service.connection())).create(table, mayExist);
        json.report(
                Json.object("table", table.toString(), "created", created),
                created ? "Created the table " + table + "." : "The table " + table + " already exists.");
    }

    @Command(name = "delete", description = "Delete a table and everything in it.")
    void delete(
            @Parameters(paramLabel = "TABLE") TableName table,
            @Option(names = "--if-exists", description = "Succeed if there is no such table.") boolean mayBeAbsent,
            @Mixin Confirmation confirmation) {
        confirmation.require("delete the table " + table + " at " + service.connection());
        boolean deleted = new Tables(service.client()).delete(table, mayBeAbsent);
        json.report(
                Json.object("table", table.toString(), "deleted", deleted),
                deleted ? "Deleted the table " + table + "." : "There is no table " + table + ".");
    }

    @Command(
            name = "truncate",
            description = "Delete every entity of a table, and keep the table. Instant on Tablerock.")
    int truncate(@Parameters(paramLabel = "TABLE") TableName table, @Mixin Confirmation confirmation) {
        confirmation.require("delete every entity of the table " + table + " at " + service.connection());
        Runnable report = () -> json.report(
                Json.object("table", table.toString(), "truncated", true), "Emptied the table " + table + ".");
        AdminClient admin = service.admin();
        if (!admin.isAvailable()) {
            return PurgeCommand.purge(
                    service.tableForBulkWork(table), Query.ALL, new ParallelOption(), deleted -> report.run());
        }
        admin.send("POST", "tables/" + table + "/truncate", null);
        report.run();
        return 0;
    }

    @Command(
            name = "stats",
            description = "Count a table's rows and bytes, and list its largest partitions. It reads every row.")
    void stats(@Parameters(paramLabel = "TABLE") TableName table) {
        AdminClient admin = service.admin();
        TableStats stats = admin.isAvailable()
                ? Json.convert(admin.send("GET", "tables/" + table + "/stats", null), TableStats.class)
                : scan(service.tableForBulkWork(table));
        json.print(stats, () -> {
            Stdout.line(Amounts.of(stats.rows(), "row") + ", " + Amounts.of(stats.bytes(), "byte") + ", "
                    + Amounts.of(stats.partitions(), "partition"));
            List<List<String>> largest = new ArrayList<>(List.of(List.of("LARGEST PARTITIONS", "ROWS", "BYTES")));
            stats.largestPartitions()
                    .forEach(each -> largest.add(
                            List.of(each.partitionKey(), Amounts.number(each.rows()), Amounts.number(each.bytes()))));
            Stdout.columns(stats.rows() == 0 ? List.of() : largest);
        });
    }

    private static TableStats scan(TableClient table) {
        TableStats.Builder stats = new TableStats.Builder();
        try (Progress progress = Progress.ofRows("Reading", Progress.UNKNOWN)) {
            table.forEachPage(Query.ALL, Long.MAX_VALUE, page -> {
                page.rows().forEach(row -> stats.add(row.key(), row.properties()));
                progress.advance(page.count());
            });
        }
        return stats.build();
    }
}
