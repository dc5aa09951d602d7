package io.tablerock.cli;

import io.tablerock.cli.client.Change;
import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.client.Tables;
import io.tablerock.cli.console.Json;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.TableName;
import io.tablerock.server.ServerConfig;
import io.tablerock.server.TableServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** Runs a server and its client through their common paths, so that the JVM can archive the classes that they load. */
@Command(name = "warm-up", description = "Make later starts faster. Run it once after installing.")
final class WarmUpCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("tablerock-warm-up");
        try {
            exercise(folder);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return 0;
    }

    private static void exerciseCommands(ServiceClient client) {
        var unusedUsage = Main.commandLine(Subcommands.all()).getUsageMessage();
        var unusedJson = Json.write(
                new Tables(client).list().stream().map(TableName::toString).toList());
        TableClient table = new TableClient(client, TableName.of("warm"));
        table.forEachPage(
                Query.ALL,
                1,
                page -> page.rows()
                        .forEach(row -> table.write(List.of(
                                Change.delete(row.key(), "*"),
                                new Change(
                                        EntityWrite.Action.MERGE, new EntityKey("p", "s"), row.properties(), null)))));
    }

    private static void exercise(Path folder) {
        ServerConfig config = ServerConfig.local(0, folder);
        try (TableServer server = TableServer.start(config, InstantSource.system())) {
            ServiceClient client = new ServiceClient(ConnectionString.development(server.port()));
            String entity = "warm(PartitionKey='p',RowKey='r')";
            client.send("POST", "Tables", Map.of(PropertyNames.TABLE_NAME, "warm"));
            client.send("GET", "Tables", null);
            client.send("POST", "warm", Map.of(PropertyNames.PARTITION_KEY, "p", PropertyNames.ROW_KEY, "r", "n", 1.5));
            client.send("PUT", entity, Map.of("n", 2));
            client.send("GET", entity, null);
            client.send("GET", "warm()?$filter=PartitionKey+eq+'p'+and+n+gt+1&$select=n", null);
            exerciseCommands(client);
            client.send("DELETE", "Tables('warm')", null);
            var unused = Banner.of(config, server.port());
        }
    }
}
