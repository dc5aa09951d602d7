package io.tablerock.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.console.CommandException;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Progress;
import io.tablerock.cli.console.Stdout;
import io.tablerock.engine.table.TableSettings;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code tablerock index}. */
@Command(
        name = "index",
        description = "Make queries on a property fast. Tablerock only.",
        footer = {
            "%nExamples:",
            "  tablerock index create receipts CustomerId",
            "  tablerock index create receipts Timestamp    # for \"changed since\"",
            "  tablerock index list receipts"
        })
public final class IndexCommand {
    private static final long POLL_MILLIS_MAX = 250;

    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Command(
            name = "create",
            description = "Build an index while writes go on, and wait for it. The build outlasts this command.")
    void create(@Parameters(paramLabel = "TABLE") TableName table, @Parameters(paramLabel = "PROPERTY") String property)
            throws InterruptedException {
        AdminClient admin = service.admin();
        admin.send("POST", pathOf(table, property), null);
        JsonNode index = stateOf(admin, table, property);
        try (Progress progress = Progress.ofPercent("Indexing " + property)) {
            for (long pause = 5, shown = 0;
                    !index.path("ready").asBoolean();
                    pause = Math.min(2 * pause, POLL_MILLIS_MAX)) {
                long percent = Math.max(shown, index.path("percentBuilt").asLong());
                progress.advance(percent - shown);
                shown = percent;
                Thread.sleep(pause);
                index = stateOf(admin, table, property);
            }
        }
        json.report(
                index,
                "The index on " + property + " of " + table + " is ready."
                        + (index.path("hasEntries").asBoolean()
                                ? ""
                                : " No row has that property yet; names are case-sensitive."));
    }

    @Command(name = "list", description = "Show the indexes of a table.")
    void list(@Parameters(paramLabel = "TABLE") TableName table) {
        JsonNode indexes = indexesOf(service.admin(), table);
        json.print(
                indexes,
                () -> Stdout.columns(indexes.valueStream()
                        .map(index -> List.of(
                                index.path("property").asText(),
                                index.path("ready").asBoolean()
                                        ? "ready"
                                        : "building, "
                                                + index.path("percentBuilt").asInt() + "%"))
                        .toList()));
    }

    @Command(name = "drop", description = "Remove an index. Queries give the same rows without it.")
    void drop(
            @Parameters(paramLabel = "TABLE") TableName table,
            @Parameters(paramLabel = "PROPERTY") String property,
            @Mixin Confirmation confirmation) {
        String path = pathOf(table, property);
        confirmation.require("drop the index on " + property + " of " + table + " at " + service.connection());
        service.admin().send("DELETE", path, null);
        json.report(Map.of("dropped", property), "Dropped the index on " + property + " of " + table + ".");
    }

    private static String pathOf(TableName table, String property) {
        try {
            TableSettings.checkIndexable(property);
        } catch (ServiceException unfit) {
            throw new CommandException("cannot index '" + property + "': " + unfit.getMessage());
        }
        return "tables/" + table + "/indexes/" + URLEncoder.encode(property, UTF_8);
    }

    private static JsonNode indexesOf(AdminClient admin, TableName table) {
        return admin.send("GET", "tables/" + table + "/indexes", null).path("indexes");
    }

    private static JsonNode stateOf(AdminClient admin, TableName table, String property) {
        return indexesOf(admin, table)
                .valueStream()
                .filter(index -> index.path("property").asText().equals(property))
                .findFirst()
                .orElseThrow(() ->
                        new CommandException("the index on " + property + " was dropped while it was being built"));
    }
}
