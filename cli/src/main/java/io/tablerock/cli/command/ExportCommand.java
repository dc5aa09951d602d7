package io.tablerock.cli.command;

import io.tablerock.cli.client.OrderedOutput;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.console.Amounts;
import io.tablerock.cli.console.Json;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.OutputFile;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Terminal;
import io.tablerock.interchange.format.Format;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock export}. */
@Command(
        name = "export",
        description = "Write a table to a file, in key order and in a form that import reads back without loss.",
        footer = {
            "%nExamples:",
            "  tablerock export people people.jsonl.gz",
            "  tablerock export people people.csv --filter \"PartitionKey eq 'uk'\""
        })
public final class ExportCommand implements Runnable {
    @Mixin
    private TableArgument table = new TableArgument();

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "Default: standard output.")
    private String file = OutputFile.STDOUT;

    @Mixin
    private FilterOption filter = new FilterOption();

    @Option(
            names = "--select",
            paramLabel = "NAME",
            split = ",",
            description = "Only the keys, the Timestamp and these properties.")
    private List<String> select = new ArrayList<>();

    @Mixin
    private FormatOptions formats = new FormatOptions();

    @Option(names = "--gzip", description = "Compress, as a name that ends in .gz does.")
    private boolean gzip;

    @Mixin
    private ParallelOption parallel = new ParallelOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        boolean toStdout = OutputFile.isStdout(file);
        Query query = filter.query(select).withSystemProperties();
        Format format = formats.formatOf(file, toStdout && json.isWanted() ? Format.JSON : Format.JSONL);
        long rows;
        try (RowOutput output = new RowOutput(file, format, gzip || Format.isGzipName(file), formats);
                Progress progress = toStdout && Terminal.STDOUT.isAttached()
                        ? Progress.NONE
                        : Progress.ofRows("Exporting", Progress.UNKNOWN);
                OrderedOutput ordered =
                        new OrderedOutput(output::prepare, output::append, output.scratchFolder(), progress)) {
            parallel.scan(service.tableForBulkWork(table.name()), query, ordered.firstLane());
            output.complete();
            rows = ordered.rows();
        }
        if (!toStdout) {
            json.report(Json.object("exported", rows), "Exported " + Amounts.of(rows, "row") + " to " + file + ".");
        }
    }
}
