package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.RemoteTarget;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.cli.client.TableClient;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.load.IfExists;
import io.tablerock.interchange.load.ImportReport;
import io.tablerock.interchange.load.Importer;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import java.util.List;

/** Fills tables with the command line's own client, without the cost of starting it. */
final class TestTables {
    private TestTables() {}

    /** Creates a table of entities that have these keys and no properties. */
    static TableClient fill(String connectionString, String name, List<EntityKey> keys) {
        return load(
                connectionString,
                name,
                keys.stream()
                        .sorted()
                        .map(key -> new Row(key, PropertyList.EMPTY, 0))
                        .toList());
    }

    static TableClient load(String connectionString, String name, List<Row> rowsInOrder) {
        TableClient table = new TableClient(
                ServiceClient.forBulkWork(ConnectionString.parse(connectionString)), TableName.of(name));
        table.createIfMissing();
        try (WritePool pool = new WritePool(16)) {
            Importer importer = new Importer(new RemoteTarget(table), IfExists.FAIL, pool, rows -> {});
            importer.write(rowsInOrder);
            ImportReport report = importer.finish();
            assertThat(report.failure()).isNull();
            assertThat(report.written()).isEqualTo(rowsInOrder.size());
        }
        return table;
    }
}
