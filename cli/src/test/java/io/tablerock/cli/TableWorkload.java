package io.tablerock.cli;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import io.tablerock.protocol.http.Request;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Random single writes, batches and deletions of one table, in proportions that the maker picks. */
final class TableWorkload implements Workload {
    static final String STAMP = "Stamp";

    private static final String EXISTS = "exists";
    private static final int PARTITIONS = 4;
    private static final int ROWS = 40;

    private final String table;
    private final int rowsPerWriteMax;
    private final int padBytes;
    private final double tableDeletionChance;

    TableWorkload(String table, int rowsPerWriteMax, int padBytes, double tableDeletionChance) {
        this.table = table;
        this.rowsPerWriteMax = rowsPerWriteMax;
        this.padBytes = padBytes;
        this.tableDeletionChance = tableDeletionChance;
    }

    static Workload singleWrites(String table) {
        return new TableWorkload(table, 1, 10, 0);
    }

    /** Their records span several blocks of the log, and soon fill a memtable. */
    static Workload batches(String table) {
        return new TableWorkload(table, 30, 20_000, 0);
    }

    static Workload tableDeletions(String table) {
        return new TableWorkload(table, 30, 100, 0.25);
    }

    @Override
    public Request next(Map<String, String> state, Random random) {
        if (state.isEmpty()) {
            state.put(table, EXISTS);
            return clients -> clients.sdk.createTable(table);
        }
        if (random.nextDouble() < tableDeletionChance) {
            state.clear();
            return clients -> clients.sdk.deleteTable(table);
        }
        String partition = "p" + random.nextInt(PARTITIONS);
        List<TableTransactionAction> writes = random.ints(0, ROWS)
                .distinct()
                .limit(1 + random.nextInt(rowsPerWriteMax))
                .mapToObj(row -> write(new TableEntity(partition, "r" + row), state, random))
                .toList();
        return clients -> send(clients.table(table), writes);
    }

    @Override
    public Map<String, String> observe(Clients clients) {
        Map<String, String> state = new TreeMap<>();
        if (clients.sdk.listTables().stream().anyMatch(item -> item.getName().equals(table))) {
            state.put(table, EXISTS);
            state.putAll(stamps(clients, null));
        }
        return state;
    }

    /** The part of the state that a filter finds. Null finds every row. */
    Map<String, String> stamps(Clients clients, String filter) {
        ListEntitiesOptions query =
                new ListEntitiesOptions().setFilter(filter).setSelect(List.of("PartitionKey", "RowKey", STAMP));
        return clients.table(table).listEntities(query, null, null).stream()
                .collect(Collectors.toMap(this::keyOf, entity -> (String) entity.getProperty(STAMP)));
    }

    private TableTransactionAction write(TableEntity entity, Map<String, String> state, Random random) {
        TableTransactionActionType type = !state.containsKey(keyOf(entity))
                ? TableTransactionActionType.CREATE
                : List.of(
                                TableTransactionActionType.UPDATE_MERGE,
                                TableTransactionActionType.UPDATE_REPLACE,
                                TableTransactionActionType.DELETE)
                        .get(random.nextInt(3));
        if (type == TableTransactionActionType.DELETE) {
            state.remove(keyOf(entity));
        } else {
            byte[] pad = new byte[padBytes];
            random.nextBytes(pad);
            String stamp = Long.toHexString(random.nextLong());
            state.put(keyOf(entity), stamp);
            entity.addProperty(STAMP, stamp).addProperty("Pad", pad);
        }
        return new TableTransactionAction(type, entity);
    }

    private static void send(TableClient table, List<TableTransactionAction> writes) {
        if (writes.size() > 1) {
            table.submitTransaction(writes);
            return;
        }
        TableEntity entity = writes.get(0).getEntity();
        switch (writes.get(0).getActionType()) {
            case CREATE -> table.createEntity(entity);
            case UPDATE_MERGE -> table.updateEntity(entity, TableEntityUpdateMode.MERGE);
            case UPDATE_REPLACE -> table.updateEntity(entity, TableEntityUpdateMode.REPLACE);
            default -> table.deleteEntity(entity);
        }
    }

    private String keyOf(TableEntity entity) {
        return table + "/" + entity.getPartitionKey() + "/" + entity.getRowKey();
    }
}
