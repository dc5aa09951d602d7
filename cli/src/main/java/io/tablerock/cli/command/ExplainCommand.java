package io.tablerock.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.protocol.model.TableName;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tablerock explain}. */
@Command(
        name = "explain",
        description = "Run a query, and show how it is served here and what it is on Azure. Tablerock only.",
        footer = {"%nExample:", "  tablerock explain receipts --filter \"CustomerId eq 'c17' and Total gt 100\""})
public final class ExplainCommand implements Runnable {
    @Parameters(paramLabel = "TABLE")
    private @Nullable TableName table;

    @Option(names = "--filter", paramLabel = "FILTER", description = "An OData filter. Without one, every row.")
    private String filter = "";

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Stop counting rows after this long (60, the most). 0 gives just the plan.")
    private int seconds = 60;

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public void run() {
        JsonNode report = service.admin()
                .send(
                        "GET",
                        "tables/" + table + "/explain?seconds=" + seconds + "&$filter="
                                + URLEncoder.encode(filter, UTF_8),
                        null);
        String soFar = report.path("complete").asBoolean() ? "" : " so far";
        json.print(
                report,
                () -> Stdout.columns(List.of(
                        List.of("Plan:", report.path("plan").asText()),
                        List.of("Rows scanned:", report.path("rowsScanned").asText() + soFar),
                        List.of("Rows returned:", report.path("rowsReturned").asText() + soFar),
                        List.of("Time:", report.path("millis").asText() + " ms"),
                        List.of("On Azure:", report.path("azure").asText().replace('-', ' ')))));
    }
}
