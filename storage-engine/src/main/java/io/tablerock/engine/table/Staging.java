package io.tablerock.engine.table;

import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Versioned;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Fills new tables out of sight, and then publishes them all in one commit. Until that commit nothing has changed, and
 * what was written is reclaimed when this is closed or, after a crash, by the next server to look.
 *
 * <p>Every method blocks, and throws {@link ServiceException} if the store takes no writes. Not thread-safe.
 */
public final class Staging implements AutoCloseable {
    /** Their records wait in memory, and go into one commit. */
    private static final int TABLES_MAX = 50_000;

    private record Name(String account, TableName table) {}

    private final Catalogue catalogue;
    private final AccountSettings settings;
    private final Timestamps timestamps;
    private final BulkWriter writer;
    private final Map<Name, TableRecord> tables = new LinkedHashMap<>();
    private final Map<String, ServiceProperties> properties = new HashMap<>();
    private long timestampMax;
    private boolean published;

    Staging(Store store, Catalogue catalogue, AccountSettings settings, Timestamps timestamps) {

        this.catalogue = catalogue;
        this.settings = settings;
        this.timestamps = timestamps;
        this.writer = new BulkWriter(store);
    }

    /** One of the tables being filled. */
    public final class StagedTable {
        private final TableRecord record;

        private StagedTable(TableRecord record) {
            this.record = record;
        }

        /** Adds an entity with a new Timestamp. False, with nothing added, if the table has its key already. */
        public boolean insert(EntityKey key, PropertyList entityProperties) {
            entityProperties.checkLimits(key);
            if (writer.has(StoreKeys.entity(record.id(), key))) {
                return false;
            }
            put(new Entity(key, timestamps.next(), entityProperties));
            return true;
        }

        /** Adds an entity with the Timestamp that it has. The caller keeps keys distinct. */
        public void put(Entity entity) {
            timestampMax = Math.max(timestampMax, entity.timestamp());
            Versioned row =
                    new Versioned(entity.timestamp(), entity.properties().bytes());
            writer.add(
                    record,
                    IndexEntries.withRow(
                            record, StoreKeys.entity(record.id(), entity.key()), Optional.empty(), Optional.of(row)));
        }
    }

    public StagedTable addTable(String account, TableName name) {
        return addTable(account, new TableRecord(name, 0));
    }

    /** Starts a table with the name, policies, indexes and expiry of {@code model}. Throws a 400 for a repeated name. */
    public StagedTable addTable(String account, TableRecord model) {
        if (tables.size() >= TABLES_MAX) {
            throw ServiceError.INVALID_INPUT.exception("At most " + TABLES_MAX + " tables can be loaded at once.");
        }
        TableRecord record = model.renewed(timestamps::next);
        if (tables.putIfAbsent(new Name(account, record.name()), record) != null) {
            throw ServiceError.INVALID_INPUT.exception("The table " + record.name() + " is given twice.");
        }
        writer.hold(record);
        return new StagedTable(record);
    }

    public void setServiceProperties(String account, ServiceProperties serviceProperties) {
        properties.put(account, serviceProperties);
    }

    /** Throws the 409 that {@code publish(false)} would for this table, to spare filling it in vain. */
    public void checkVacant(String account, TableName name) {
        existing(new Name(account, name), false);
    }

    /**
     * Makes everything visible and durable at once.
     *
     * @param replace whether to replace tables of the same names, and service properties that have been set otherwise.
     *     If not, either is a 409
     */
    public void publish(boolean replace) {
        publish(replace, List.of());
    }

    /** As {@code publish(false)}, but also {@linkplain AccountData#markLoaded marks} the store; a 409 if it is marked. */
    public void publishAsFirstLoad() {
        byte[] key = StoreKeys.firstLoad();
        publish(false, List.of(new Mutation.Derive(key, Condition.NONE, mark -> {
            if (mark.isPresent()) {
                throw ServiceError.RESOURCE_ALREADY_EXISTS.exception("The first load is past.");
            }
            return List.of(AccountData.LOADED_MARK);
        })));
    }

    private void publish(boolean replace, List<Mutation> others) {
        writer.finish();
        timestamps.after(timestampMax); // No later write may repeat a loaded ETag.
        try {
            for (int attempt = 1; !published; attempt++) {
                List<Catalogue.Change> changes = new ArrayList<>();
                tables.forEach((name, record) -> changes.add(new Catalogue.Change(
                        name.account, existing(name, replace).orElse(null), record)));
                List<Mutation> further =
                        new ArrayList<>(ids().map(Reclaimer::cancellation).toList());
                further.addAll(others);
                properties.forEach((account, wanted) -> further.add(settings.replacement(account, wanted, replace)));
                published = Commits.await(catalogue.commit(changes, further, Purpose.ADD, attempt));
            }
        } finally {
            properties.keySet().forEach(settings::forget);
        }
    }

    /** Does not throw: what cannot be given up now is reclaimed later. */
    @Override
    public void close() {
        if (!published && !tables.isEmpty()) {
            writer.settle();
            catalogue.giveUp(ids().toList());
        }
    }

    private Optional<Table> existing(Name name, boolean replace) {
        Optional<Table> found = Commits.await(catalogue.find(name.account, name.table));
        if (found.isPresent() && !replace) {
            throw ServiceError.TABLE_ALREADY_EXISTS.exception(
                    "The table " + found.get().name() + " already exists.");
        }
        return found;
    }

    private Stream<Long> ids() {
        return tables.values().stream().flatMap(record -> record.ids().stream());
    }
}
