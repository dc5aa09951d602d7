package io.tablerock.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.protocol.model.TableName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The option that says which service and account a command is for. */
final class ConnectionOption {
    private static final String VARIABLE = "AZURE_STORAGE_CONNECTION_STRING";

    @Option(
            names = "--connection-string",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description =
                    "The service and account. Default: " + VARIABLE + ", else " + ConnectionString.DEVELOPMENT + ".")
    private @Nullable String text;

    /** Its {@code toString} is the endpoint, which holds no secret. */
    ConnectionString connection() {
        String variable = requireNonNullElse(System.getenv(VARIABLE), "");
        return ConnectionString.parse(
                requireNonNullElse(text, variable.isBlank() ? ConnectionString.DEVELOPMENT : variable));
    }

    ServiceClient client() {
        return new ServiceClient(connection());
    }

    boolean isGiven() {
        return text != null || !requireNonNullElse(System.getenv(VARIABLE), "").isBlank();
    }

    TableClient table(TableName name) {
        return new TableClient(client(), name);
    }

    TableClient tableForBulkWork(TableName name) {
        return new TableClient(ServiceClient.forBulkWork(connection()), name);
    }

    AdminClient admin() {
        return new AdminClient(client());
    }
}
