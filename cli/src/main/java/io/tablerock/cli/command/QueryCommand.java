package io.tablerock.cli.command;

import io.tablerock.cli.client.Query;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.OutputFile;
import io.tablerock.interchange.format.Format;
import io.tablerock.protocol.http.Body;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tablerock query}. */
@Command(
        name = "query",
        description = "Print entities in key order, as JSON Lines.",
        footer = {
            "%nExamples:",
            "  tablerock query people --filter \"PartitionKey eq 'uk' and Age ge 18\" --top 10",
            "  tablerock query people --select Name,Age --format csv"
        })
public final class QueryCommand implements Runnable {
    @Mixin
    private TableArgument table = new TableArgument();

    @Mixin
    private FilterOption filter = new FilterOption();

    @Option(names = "--select", paramLabel = "NAME", split = ",", description = "Only these properties.")
    private List<String> select = new ArrayList<>();

    @Option(names = "--top", paramLabel = "N", description = "At most this many entities.")
    private long top = Long.MAX_VALUE;

    @Mixin
    private FormatOptions formats = new FormatOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Override
    public void run() {
        if (top < 1) {
            throw new CommandException("--top takes a number from 1");
        }
        Format format = formats.formatOf(OutputFile.STDOUT, json.isWanted() ? Format.JSON : Format.JSONL);
        Query query = format == Format.CSV || format == Format.TSV
                ? filter.query(select).withSystemProperties()
                : filter.query(select);
        try (RowOutput output = new RowOutput(OutputFile.STDOUT, format, false, formats)) {
            service.table(table.name())
                    .forEachPage(query, top, page -> output.append(output.prepare(Body.of(page.lines()))));
            output.complete();
        }
    }
}
