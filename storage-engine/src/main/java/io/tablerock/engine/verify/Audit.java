package io.tablerock.engine.verify;

import io.tablerock.engine.codec.ServicePropertiesRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Row;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.TableName;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a store, which sorts what is sound from what is not. Whatever is waiting to be purged is neither, and
 * index entries, which follow from the rows, are left to the caller.
 */
final class Audit {
    private static final KeyRange EVERYTHING = new KeyRange(new byte[0], new byte[] {(byte) 0xff});

    private static final String ORPHANS = "entities that belong to no table";

    private final @Nullable String orphanAccount;
    private final Consumer<Mutation.Put> onRecord;
    private final BiConsumer<FoundTable, Mutation.Put> onEntity;

    /** The jobs that are due. A held one is of a table that was being loaded, and which no record names. */
    private final Set<Long> deletedIds = new HashSet<>();

    // By the prefix that the keys of one table or index share.
    private final Map<ByteBuffer, FoundTable> tables = new LinkedHashMap<>();
    private final Set<ByteBuffer> passedOver = new HashSet<>();

    private final Map<String, Long> faults = new LinkedHashMap<>();
    private long entities;

    /**
     * Hands over each sound entity, and each sound record of any other kind.
     *
     * @param orphanAccount where to make tables for the entities whose own has no record; null makes them a fault
     */
    Audit(
            Rows rows,
            @Nullable String orphanAccount,
            Consumer<Mutation.Put> onRecord,
            BiConsumer<FoundTable, Mutation.Put> onEntity) {
        this.orphanAccount = orphanAccount;
        this.onRecord = onRecord;
        this.onEntity = onEntity;
        rows.scan(StoreKeys.RECLAIM_JOBS, job -> check(job, this::readJob));
        // The catalogue sorts before the rows and entries that it names.
        rows.scan(EVERYTHING, row -> check(row, this::read));
    }

    Collection<FoundTable> tables() {
        return tables.values();
    }

    long entities() {
        return entities;
    }

    boolean leavesOrphans() {
        return faults.containsKey(ORPHANS);
    }

    List<String> faults() {
        return faults.entrySet().stream()
                .map(fault -> fault.getKey() + ": " + fault.getValue())
                .toList();
    }

    private void check(Row row, Consumer<Mutation.Put> reader) {
        try {
            reader.accept(new Mutation.Put(row.copyOfKey(), Condition.NONE, row.version(), row.copyOfValue()));
        } catch (ServiceException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
            FoundTable table = tables.get(prefixOf(row.copyOfKey()));
            count(table == null ? "malformed records" : "malformed entities in " + table);
        }
    }

    private void readJob(Mutation.Put job) {
        long id = StoreKeys.reclaimedId(job.key());
        requireKey(job, StoreKeys.reclaimJob(id));
        passOver(id);
        if (job.value().length == 0) {
            deletedIds.add(id);
        }
    }

    private void read(Mutation.Put row) {
        switch (row.key()[0]) {
            case 'A' -> {
                requireKey(row, StoreKeys.serviceProperties(StoreKeys.accountOf(row.key())));
                var unused = ServicePropertiesRecord.decode(row.value());
                onRecord.accept(row);
            }
            case 'C' -> readTable(row);
            case 'D' -> {}
            case 'E' -> readEntity(row);
            case 'I' -> {
                if (!passedOver.contains(prefixOf(row.key()))) {
                    count("index entries that belong to no table");
                }
            }
            default -> {
                requireKey(row, StoreKeys.expiryTime());
                onRecord.accept(row);
            }
        }
    }

    private void readTable(Mutation.Put row) {
        FoundTable table = new FoundTable(StoreKeys.accountOf(row.key()), TableRecord.decode(row.value()));
        requireKey(row, StoreKeys.table(table.account(), table.record().name()));
        table.record().indexes().forEach(index -> passOver(index.id()));
        if (deletedIds.contains(table.record().id())) {
            count("records of the deleted table " + table);
        } else {
            tables.put(prefixOf(StoreKeys.entities(table.record().id()).start()), table);
            onRecord.accept(row);
        }
    }

    private void readEntity(Mutation.Put row) {
        ByteBuffer prefix = prefixOf(row.key());
        if (!tables.containsKey(prefix) && !passedOver.contains(prefix)) {
            adopt(row);
        }
        FoundTable table = tables.get(prefix);
        if (table == null) {
            return;
        }
        EntityKey found = StoreKeys.entityKey(row.key(), row.key().length);
        EntityKey key = EntityKey.checked(found.partitionKey(), found.rowKey());
        requireKey(row, StoreKeys.entity(table.record().id(), key));
        PropertyList.checked(row.value()).checkLimits(key);
        entities++;
        onEntity.accept(table, row);
    }

    /** A key tells only the id of its table, which therefore has to do for a name. */
    private void adopt(Mutation.Put orphan) {
        if (orphanAccount == null) {
            count(ORPHANS);
            return;
        }
        long id = StoreKeys.tableIdOf(orphan.key());
        TableRecord record = new TableRecord(TableName.of("recovered" + id), id);
        readTable(new Mutation.Put(StoreKeys.table(orphanAccount, record.name()), Condition.NONE, id, record.encode()));
    }

    private void passOver(long id) {
        passedOver.add(prefixOf(StoreKeys.entities(id).start()));
        passedOver.add(prefixOf(StoreKeys.index(id).start()));
    }

    private void count(String fault) {
        faults.merge(fault, 1L, Long::sum);
    }

    private static ByteBuffer prefixOf(byte[] key) {
        return ByteBuffer.wrap(key, 0, Math.min(key.length, StoreKeys.PARTITION_KEY_START));
    }

    private static void requireKey(Mutation.Put row, byte[] expected) {
        if (!Arrays.equals(row.key(), expected)) {
            throw new IllegalArgumentException("not the key that its content would have");
        }
    }
}
