package io.tablerock.cli.command;

import io.tablerock.cli.client.RemoteTarget;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.Progress;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.ImportReport;
import io.tablerock.interchange.load.Importer;
import io.tablerock.interchange.load.SortedRows;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What importing did to one table, for people and as JSON. */
record TableImport(TableName table, ImportReport report) {
    /** Creates the table if need be, and writes all the rows or as many as it can. */
    static TableImport write(TableClient table, SortedRows rows, IfExists ifExists, WritePool pool) {
        try (Progress progress = Progress.ofRows("Writing " + table.name(), rows.size())) {
            Importer importer = new Importer(new RemoteTarget(table), ifExists, pool, progress::advance);
            BulkWrite.feed(pool, () -> {
                table.createIfMissing();
                importer.write(rows);
            });
            return new TableImport(table.name(), importer.finish());
        }
    }

    String summary() {
        return "Wrote " + Amounts.of(report.written(), "row") + " to " + table
                + (report.skipped() == 0
                        ? "."
                        : ", and left " + Amounts.number(report.skipped()) + " that it already had.");
    }

    /** Null if nothing went wrong. Rows are written in key order, so a few ranges of keys say exactly which were. */
    @Nullable
    String failure() {
        if (report.failure() == null) {
            return null;
        }
        if (report.done().isEmpty() && report.inDoubt().isEmpty()) {
            return report.failure() + ". Nothing was written to " + table + ".";
        }
        return report.failure() + ". " + summary()
                + spans(" Done, in key order: ", report.done())
                + spans(" Unanswered, and each written whole or not at all: ", report.inDoubt())
                + " No other row was written.";
    }

    Map<String, Object> counts() {
        return Json.object("table", table.toString(), "written", report.written(), "skipped", report.skipped());
    }

    /** The counts, and after a failure the ranges too. */
    Map<String, Object> details() {
        Map<String, Object> details = counts();
        if (report.failure() != null) {
            details.putAll(Json.object("error", report.failure(), "done", report.done(), "inDoubt", report.inDoubt()));
        }
        return details;
    }

    private static String spans(String heading, List<ImportReport.Span> spans) {
        StringJoiner text = new StringJoiner(", ", heading, ".").setEmptyValue("");
        spans.forEach(span ->
                text.add(Row.nameOf(span.first()) + (span.rows() == 1 ? "" : " to " + Row.nameOf(span.last()))));
        return text.toString();
    }
}
