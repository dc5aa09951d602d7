package io.tablerock.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.cli.client.Reply;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.console.Confirmation;
import io.tablerock.cli.console.JsonOption;
import io.tablerock.cli.console.Stdout;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.TableName;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code tablerock table}. */
@Command(name = "table", description = "List, create and delete tables.")
public final class TableCommand {
    @Mixin
    private ConnectionOption service = new ConnectionOption();

    @Mixin
    private JsonOption json = new JsonOption();

    @Command(name = "list", description = "Print the names of the tables, one a line.")
    void list() {
        ServiceClient client = service.client();
        List<String> names = new ArrayList<>();
        String next = null;
        do {
            Reply page = client.send(
                    "GET", next == null ? "Tables" : "Tables?NextTableName=" + URLEncoder.encode(next, UTF_8), null);
            page.json()
                    .path("value")
                    .forEach(table ->
                            names.add(table.path(PropertyNames.TABLE_NAME).asText()));
            next = page.header().apply("x-ms-continuation-NextTableName");
        } while (next != null);
        json.print(names, () -> names.forEach(Stdout::line));
    }

    @Command(name = "create", description = "Create a table.")
    void create(@Parameters(paramLabel = "TABLE") TableName table) {
        service.client().send("POST", "Tables", Map.of(PropertyNames.TABLE_NAME, table.toString()));
        json.report(Map.of("created", table.toString()), "Created the table " + table + ".");
    }

    @Command(name = "delete", description = "Delete a table and everything in it.")
    void delete(@Parameters(paramLabel = "TABLE") TableName table, @Mixin Confirmation confirmation) {
        confirmation.require("delete the table " + table + " at " + service.connection());
        service.client().send("DELETE", "Tables('" + table + "')", null);
        json.report(Map.of("deleted", table.toString()), "Deleted the table " + table + ".");
    }
}
