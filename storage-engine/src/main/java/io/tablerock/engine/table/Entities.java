package io.tablerock.engine.table;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads single entities and runs transactions. Safe from any thread; nothing blocks. A {@link Transaction} that loses on
 * a condition which the client did not ask for is retried, never reported.
 */
public final class Entities {
    private final Store store;
    private final Catalogue catalogue;
    private final Timestamps timestamps;
    private final ExpiryClock expiry;
    private final Runnable onRequest;

    /** {@code onRequest} runs for each read and each transaction, and must be quick. */
    public Entities(Store store, Catalogue catalogue, Timestamps timestamps, ExpiryClock expiry, Runnable onRequest) {
        this.onRequest = onRequest;
        this.store = store;
        this.catalogue = catalogue;
        this.timestamps = timestamps;
        this.expiry = expiry;
    }

    public CompletableFuture<Optional<Entity>> get(Table table, EntityKey key) {
        onRequest.run();
        return expiry.read(
                table,
                cutoff -> store.get(StoreKeys.entity(table.id(), key))
                        .thenApply(found -> found.filter(row -> !cutoff.hides(row.version()))
                                .map(row -> new Entity(key, row.version(), new PropertyList(row.value())))));
    }

    /**
     * Applies all of the writes, whose keys must be distinct, or none. The future fails with a {@link ServiceException}
     * if a merge would pass a limit, or the store takes no writes.
     */
    public CompletableFuture<WriteResult> write(Table table, List<EntityWrite> writes) {
        onRequest.run();
        return write(table, writes, 0, expiry.doubt(), 1);
    }

    private CompletableFuture<WriteResult> write(
            Table table, List<EntityWrite> writes, long newerThan, long doubt, int attempt) {
        Expiry rule = table.record().expiry();
        long knownExpired = rule.cutoffAt(expiry.recorded());
        long expiryTime = rule.timeToLive() == 0 ? 0 : expiry.now();
        // After a step back of the wall clock, a row stamped by it alone would be born expired. And the record's
        // version
        // is above the Timestamps that any server has restored into the table.
        long timestamp = timestamps.after(Math.max(Math.max(newerThan, table.version()), expiryTime - 1));
        Transaction transaction = new Transaction(table, writes, timestamp, expiryTime, expiryTime == 0 ? 0 : doubt);
        return Commits.attempt(store, transaction.mutations(), transaction.purpose(), attempt)
                .thenCompose(rejected -> rejected.isEmpty()
                        ? completedFuture(new WriteResult.Applied(transaction.timestamp()))
                        : refuseOrRetry(transaction, rejected.get(), knownExpired, attempt + 1));
    }

    private CompletableFuture<WriteResult> refuseOrRetry(
            Transaction lost, CommitResult.Rejected rejected, long knownExpired, int attempt) {
        int index = rejected.mutationIndex() - 1;
        if (index < 0) {
            return catalogue
                    .reread(lost.table())
                    .thenCompose(latest -> latest.isEmpty()
                            ? refuse(ServiceError.TABLE_NOT_FOUND, 0)
                            : write(latest.get(), lost.writes(), 0, expiry.doubt(), attempt));
        }
        long found = rejected.foundVersion().orElse(0);
        if (index == lost.writes().size()) {
            expiry.onRecorded(found);
            return retry(lost, 0, attempt);
        }
        if (lost.doubt() > 0 && found > 0 && found <= lost.doubtfulThrough()) {
            return expiry.lookUp().thenCompose(recorded -> write(lost.table(), lost.writes(), 0, 0, attempt));
        }
        if (found <= knownExpired) {
            return refuse(ServiceError.RESOURCE_NOT_FOUND, index);
        }
        if (found <= lost.cutoff()) {
            return expiry.record(lost.expiryTime()).thenCompose(recorded -> retry(lost, 0, attempt));
        }
        EntityWrite write = lost.writes().get(index);
        if (write.action() == EntityWrite.Action.INSERT) {
            return refuse(ServiceError.ENTITY_ALREADY_EXISTS, index);
        }
        if (!requireNonNullElse(write.ifMatch(), IfMatch.ANY).matches(found)) {
            return refuse(ServiceError.UPDATE_CONDITION_NOT_SATISFIED, index);
        }
        return retry(lost, found, attempt);
    }

    private CompletableFuture<WriteResult> retry(Transaction lost, long newerThan, int attempt) {
        return write(lost.table(), lost.writes(), newerThan, lost.doubt(), attempt);
    }

    private static CompletableFuture<WriteResult> refuse(ServiceError error, int index) {
        return completedFuture(new WriteResult.Refused(error.failure().at(index)));
    }
}
