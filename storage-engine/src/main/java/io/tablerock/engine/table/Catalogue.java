package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.AccessPolicy;
import io.tablerock.protocol.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The tables of every account. Safe from any thread; nothing blocks. */
public final class Catalogue implements AutoCloseable {
    private record Name(String account, TableName table) {}

    private final Store store;
    private final Timestamps timestamps;
    private final Reclaimer reclaimer;
    private final RecordCache<Name, Optional<Table>> cache = new RecordCache<>(this::read);

    public Catalogue(Store store, Timestamps timestamps) {
        this.store = store;
        this.timestamps = timestamps;
        this.reclaimer = new Reclaimer(store, cache::forgetAll);
    }

    public CompletableFuture<Optional<Table>> find(String account, TableName name) {
        return cache.get(new Name(account, name));
    }

    /** False if the name is taken. */
    public CompletableFuture<Boolean> create(String account, TableName name) {
        // The time of creation serves as the id, since no timestamp is handed out twice.
        long id = timestamps.next();
        Mutation put = new Mutation.Put(
                StoreKeys.table(account, name), Condition.ABSENT, id, new TableRecord(name, id, List.of()).encode());
        return commit(new Name(account, name), List.of(put), 1);
    }

    /** Hides the table at once, and leaves its rows to the {@link Reclaimer}. False if there is no such table. */
    public CompletableFuture<Boolean> delete(String account, TableName name) {
        Function<Table, List<Mutation>> deletion = table -> List.of(
                new Mutation.Delete(table.key(), Condition.version(table.version())),
                new Mutation.Put(StoreKeys.deletedTable(table.id()), Condition.NONE, table.version(), new byte[0]));
        return change(new Name(account, name), deletion, 1).thenApply(deleted -> {
            deleted.ifPresent(table -> reclaimer.wake());
            return deleted.isPresent();
        });
    }

    /** False if there is no such table. */
    public CompletableFuture<Boolean> setAccessPolicies(String account, TableName name, List<AccessPolicy> policies) {
        Function<Table, List<Mutation>> update = table -> List.of(new Mutation.Put(
                table.key(),
                Condition.version(table.version()),
                timestamps.after(table.version()),
                new TableRecord(table.name(), table.id(), policies).encode()));
        return change(new Name(account, name), update, 1).thenApply(Optional::isPresent);
    }

    /** The table as it is now, or empty if it was deleted, even if another has taken its name. */
    public CompletableFuture<Optional<Table>> latest(Table table) {
        return find(table.account(), table.name()).thenApply(found -> found.filter(now -> now.id() == table.id()));
    }

    @Override
    public void close() {
        reclaimer.close();
    }

    /** As {@link #latest}, for a caller who knows that the record has changed. */
    CompletableFuture<Optional<Table>> reread(Table table) {
        cache.forget(new Name(table.account(), table.name()));
        return latest(table);
    }

    /** Yields the table as it was just before the change, or empty if there is none. */
    private CompletableFuture<Optional<Table>> change(
            Name name, Function<Table, List<Mutation>> mutations, int attempt) {
        return cache.get(name)
                .thenCompose(found -> found.isEmpty()
                        ? completedFuture(found)
                        : commit(name, mutations.apply(found.get()), attempt)
                                .thenCompose(landed ->
                                        landed ? completedFuture(found) : change(name, mutations, attempt + 1)));
    }

    private CompletableFuture<Boolean> commit(Name name, List<Mutation> mutations, int attempt) {
        return Commits.attempt(store, mutations, attempt)
                .whenComplete((rejected, failure) -> cache.forget(name))
                .thenApply(Optional::isEmpty);
    }

    private CompletableFuture<Optional<Table>> read(Name name) {
        return store.get(StoreKeys.table(name.account, name.table))
                .thenApply(found -> found.map(
                        stored -> new Table(name.account, TableRecord.decode(stored.value()), stored.version())));
    }
}
