package io.tablerock.engine.table;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads single entities and runs transactions. Safe from any thread; nothing blocks.
 *
 * <p>A transaction reads nothing first. It is one commit, whose conditions say what the client asked for, and two things
 * that the client did not: that the table's record is unchanged, so that no row lands in a deleted table, and that each
 * row is older than the new Timestamp, so that Timestamps only rise. Losing on one of those is retried, never reported.
 */
public final class Entities {
    private final Store store;
    private final Catalogue catalogue;
    private final Timestamps timestamps;

    public Entities(Store store, Catalogue catalogue, Timestamps timestamps) {
        this.store = store;
        this.catalogue = catalogue;
        this.timestamps = timestamps;
    }

    public CompletableFuture<Optional<Entity>> get(Table table, EntityKey key) {
        return store.get(StoreKeys.entity(table.id(), key))
                .thenApply(found -> found.map(row -> new Entity(key, row.version(), new PropertyList(row.value()))));
    }

    /**
     * Applies all of the writes, whose keys must be distinct, or none. The future fails with a {@link ServiceException}
     * if a merge would pass a limit, or the store takes no writes.
     */
    public CompletableFuture<WriteResult> write(Table table, List<EntityWrite> writes) {
        return write(table, writes, timestamps.next(), 1);
    }

    private CompletableFuture<WriteResult> write(Table table, List<EntityWrite> writes, long timestamp, int attempt) {
        List<Mutation> mutations = new ArrayList<>(1 + writes.size());
        mutations.add(new Mutation.Check(table.key(), Condition.version(table.version())));
        for (int i = 0; i < writes.size(); i++) {
            mutations.add(mutation(table, writes.get(i), i, timestamp));
        }
        return Commits.attempt(store, mutations, attempt)
                .thenCompose(rejected -> rejected.isEmpty()
                        ? completedFuture(new WriteResult.Applied(timestamp))
                        : refuseOrRetry(table, writes, rejected.get(), attempt + 1));
    }

    private CompletableFuture<WriteResult> refuseOrRetry(
            Table table, List<EntityWrite> writes, CommitResult.Rejected rejected, int attempt) {
        if (rejected.mutationIndex() == 0) {
            return catalogue
                    .reread(table)
                    .thenCompose(latest -> latest.isEmpty()
                            ? refuse(ServiceError.TABLE_NOT_FOUND, 0)
                            : write(latest.get(), writes, timestamps.next(), attempt));
        }
        int index = rejected.mutationIndex() - 1;
        EntityWrite write = writes.get(index);
        if (rejected.foundVersion().isEmpty()) {
            return refuse(ServiceError.RESOURCE_NOT_FOUND, index);
        }
        if (write.action() == EntityWrite.Action.INSERT) {
            return refuse(ServiceError.ENTITY_ALREADY_EXISTS, index);
        }
        long found = rejected.foundVersion().getAsLong();
        if (!requireNonNullElse(write.ifMatch(), IfMatch.ANY).matches(found)) {
            return refuse(ServiceError.UPDATE_CONDITION_NOT_SATISFIED, index);
        }
        return write(table, writes, timestamps.after(found), attempt);
    }

    private static Mutation mutation(Table table, EntityWrite write, int index, long timestamp) {
        byte[] key = StoreKeys.entity(table.id(), write.key());
        IfMatch ifMatch = requireNonNullElse(write.ifMatch(), IfMatch.ANY);
        Condition condition =
                new Condition(write.ifMatch() == null, ifMatch.earliest(), Math.min(ifMatch.latest(), timestamp - 1));
        return switch (write.action()) {
            case INSERT ->
                new Mutation.Put(
                        key, Condition.ABSENT, timestamp, write.properties().bytes());
            case REPLACE ->
                new Mutation.Put(
                        key,
                        condition,
                        timestamp,
                        write.properties().mergedOver(PropertyList.EMPTY).bytes());
            case MERGE -> new Mutation.Rewrite(key, condition, timestamp, stored -> merge(write, index, stored));
            case DELETE -> new Mutation.Delete(key, condition);
        };
    }

    private static byte[] merge(EntityWrite write, int index, byte[] stored) {
        PropertyList merged = write.properties().mergedOver(new PropertyList(stored));
        try {
            merged.checkLimits(write.key());
        } catch (ServiceException overLimit) {
            throw overLimit.at(index);
        }
        return merged.bytes();
    }

    private static CompletableFuture<WriteResult> refuse(ServiceError error, int index) {
        return completedFuture(new WriteResult.Refused(error.failure().at(index)));
    }
}
