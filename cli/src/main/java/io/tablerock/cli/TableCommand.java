package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.TableName;
import java.io.Console;
import java.net.URLEncoder;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code tablerock table}. */
@Command(name = "table", description = "List, create and delete tables.")
final class TableCommand {
    private static final String CONNECTION_VARIABLE = "AZURE_STORAGE_CONNECTION_STRING";

    @Option(
            names = "--connection-string",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description = "The server and account. Default: " + CONNECTION_VARIABLE + ", else "
                    + ConnectionString.DEVELOPMENT + ".")
    private @Nullable String connectionString;

    @Command(name = "list", description = "Print the names of the tables, one a line.")
    void list() {
        ServiceClient client = new ServiceClient(connection());
        String next = null;
        do {
            ServiceClient.Reply page = client.send(
                    "GET", next == null ? "Tables" : "Tables?NextTableName=" + URLEncoder.encode(next, UTF_8), null);
            page.body()
                    .path("value")
                    .forEach(table -> System.out.println(
                            table.path(PropertyNames.TABLE_NAME).asText()));
            next = page.header().apply("x-ms-continuation-NextTableName");
        } while (next != null);
    }

    @Command(name = "create", description = "Create a table.")
    void create(@Parameters(paramLabel = "TABLE") String table) {
        new ServiceClient(connection()).send("POST", "Tables", Map.of(PropertyNames.TABLE_NAME, checked(table)));
    }

    @SuppressWarnings("SystemConsoleNull") // The start script picks the console that is null without a terminal.
    @Command(name = "delete", description = "Delete a table and everything in it.")
    void delete(
            @Parameters(paramLabel = "TABLE") String table,
            @Option(
                            names = {"-y", "--yes"},
                            description = "Do not ask first, as it does at a terminal.")
                    boolean confirmed) {
        ConnectionString connection = connection();
        String resource = "Tables('" + checked(table) + "')";
        Console terminal = System.console();
        if (!confirmed
                && terminal != null
                && !"y".equalsIgnoreCase(terminal.readLine("Delete the table %s at %s? [y/N] ", table, connection))) {
            throw new CommandException("nothing was deleted");
        }
        new ServiceClient(connection).send("DELETE", resource, null);
    }

    private ConnectionString connection() {
        String variable = requireNonNullElse(System.getenv(CONNECTION_VARIABLE), "");
        return ConnectionString.parse(
                requireNonNullElse(connectionString, variable.isBlank() ? ConnectionString.DEVELOPMENT : variable));
    }

    private static String checked(String table) {
        if (!TableName.isLegal(table)) {
            throw new CommandException(
                    "'" + table
                            + "' cannot name a table: use 3 to 63 letters and digits, starting with a letter, other than 'Tables'");
        }
        return table;
    }
}
