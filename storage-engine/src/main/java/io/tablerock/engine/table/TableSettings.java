package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Purpose;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Changes the indexes and the expiry of tables. Each future yields false if there is no such table. Nothing blocks. */
public final class TableSettings {
    private final Catalogue catalogue;
    private final Timestamps timestamps;
    private final ExpiryClock expiry;

    public TableSettings(Catalogue catalogue, Timestamps timestamps, ExpiryClock expiry) {
        this.catalogue = catalogue;
        this.timestamps = timestamps;
        this.expiry = expiry;
    }

    /** Starts to build an index, unless the table has it. Throws a 400 if the property cannot be indexed. */
    public CompletableFuture<Boolean> createIndex(String account, TableName table, String property) {
        checkIndexable(property);
        return catalogue.update(account, table, Purpose.ADD, record -> {
            if (record.index(property).isPresent()) {
                return record;
            }
            if (record.indexes().size() >= Limits.INDEXES_MAX) {
                throw ServiceError.INVALID_INPUT.exception(
                        "A table can have at most " + Limits.INDEXES_MAX + " indexes.");
            }
            return record.withIndex(property, new IndexRecord(property, timestamps.next(), false));
        });
    }

    /** Fails with a 404 if the table has no such index. */
    public CompletableFuture<Boolean> dropIndex(String account, TableName table, String property) {
        checkIndexable(property);
        return catalogue.update(account, table, Purpose.FREE, record -> {
            if (record.index(property).isEmpty()) {
                throw ServiceError.RESOURCE_NOT_FOUND.exception("The table has no index on " + property + ".");
            }
            return record.withIndex(property, null);
        });
    }

    /** In ticks; 0 lets rows live for ever. Those that have expired under the old setting stay so. */
    public CompletableFuture<Boolean> setTimeToLive(String account, TableName name, long timeToLive) {
        return catalogue.change(account, name, (table, attempt) -> {
            long now = expiry.now();
            timestamps.after(now); // The new record's version keeps later rows after the cutoff, across restarts too.
            TableRecord changed = table.record()
                    .withExpiry(new Expiry(timeToLive, table.record().expiry().cutoffAt(now)));
            return catalogue
                    .commit(
                            List.of(new Catalogue.Change(account, table, changed)),
                            List.of(ExpiryClock.guard(now)),
                            Purpose.FREE,
                            attempt)
                    // Another server's clock may be ahead.
                    .thenCompose(landed ->
                            landed ? completedFuture(true) : expiry.lookUp().thenApply(time -> false));
        });
    }

    /** Throws a 400 that says why, unless an index can be made on this property. */
    public static void checkIndexable(String property) {
        if (property.equals(PropertyNames.PARTITION_KEY) || property.equals(PropertyNames.ROW_KEY)) {
            throw ServiceError.INVALID_INPUT.exception(
                    property + " needs no index: queries already seek by both keys.");
        }
        if (!PropertyNames.isIdentifier(property) || property.length() > Limits.PROPERTY_NAME_LENGTH_MAX) {
            throw ServiceError.PROPERTY_NAME_INVALID.exception(
                    "A property name is up to " + Limits.PROPERTY_NAME_LENGTH_MAX
                            + " letters, digits and underscores, and does not start with a digit.");
        }
    }
}
