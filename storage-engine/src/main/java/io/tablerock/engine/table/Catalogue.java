package io.tablerock.engine.table;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.protocol.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The tables of every account. Safe from any thread; nothing blocks unless it says so. */
public final class Catalogue implements AutoCloseable {
    private record Name(String account, TableName table) {}

    /** One table's record before and after. It is missing before a creation and after a deletion. */
    record Change(
            String account,
            @Nullable Table before,
            @Nullable TableRecord after) {
        TableName name() {
            return after != null ? after.name() : requireNonNull(before).name();
        }
    }

    private final Store store;
    private final Timestamps timestamps;
    private final Reclaimer reclaimer;
    private final RecordCache<Name, Optional<Table>> cache;
    private volatile Consumer<Table> observer = table -> {};

    public Catalogue(Store store, Timestamps timestamps) {
        this.store = store;
        this.timestamps = timestamps;
        this.cache = new RecordCache<>(store, name -> read(name, store::getLeased));
        this.reclaimer = new Reclaimer(store, cache::forgetAll);
    }

    /** The tables of one account as they are in a view, by name. Blocks. */
    public static List<Table> list(View view, String account) {
        List<Table> tables = new ArrayList<>();
        view.scan(StoreKeys.tables(account), row -> tables.add(Table.of(row)));
        return tables;
    }

    /** Has each new version of a record shown to {@code changed}, which must be quick. */
    public void observe(Consumer<Table> changed) {
        observer = changed;
    }

    public CompletableFuture<Optional<Table>> find(String account, TableName name) {
        return cache.get(new Name(account, name));
    }

    /** False if the name is taken. */
    public CompletableFuture<Boolean> create(String account, TableName name) {
        // The time of creation serves as the id, since no timestamp is handed out twice.
        return commit(
                List.of(new Change(account, null, new TableRecord(name, timestamps.next()))),
                List.of(),
                Purpose.ADD,
                1);
    }

    /** Hides the table at once, and leaves its rows to the {@link Reclaimer}. False if there is no such table. */
    public CompletableFuture<Boolean> delete(String account, TableName name) {
        return change(
                account,
                name,
                (table, attempt) ->
                        commit(List.of(new Change(account, table, null)), List.of(), Purpose.FREE, attempt));
    }

    /** Empties the table at once, keeping its settings. False if there is no such table. */
    public CompletableFuture<Boolean> truncate(String account, TableName name) {
        return update(account, name, Purpose.FREE, record -> record.renewed(timestamps::next));
    }

    /**
     * Replaces a table's record, and reclaims whatever the new one no longer names. False if there is no such table.
     * {@code edit} runs again after a lost race, and may throw to refuse.
     */
    public CompletableFuture<Boolean> update(
            String account, TableName name, Purpose purpose, UnaryOperator<TableRecord> edit) {
        return change(
                account,
                name,
                (table, attempt) -> commit(
                        List.of(new Change(account, table, edit.apply(table.record()))), List.of(), purpose, attempt));
    }

    /** The table as it is now, or empty if it was deleted or emptied, even if another has taken its name. */
    public CompletableFuture<Optional<Table>> latest(Table table) {
        return find(table.account(), table.name()).thenApply(found -> found.filter(now -> now.id() == table.id()));
    }

    @Override
    public void close() {
        reclaimer.close();
    }

    /** Whichever table has this one's name now, for a caller who knows that the record has changed. */
    CompletableFuture<Optional<Table>> reread(Table table) {
        cache.forget(new Name(table.account(), table.name()));
        return find(table.account(), table.name());
    }

    /** Tries a commit on the table as it is, counting attempts from 1, until one lands. False if there is no table. */
    CompletableFuture<Boolean> change(
            String account, TableName name, BiFunction<Table, Integer, CompletableFuture<Boolean>> commit) {
        return change(new Name(account, name), commit, 1);
    }

    /** Makes all of the changes, and the further mutations, in one commit. False if any of them lost a race. */
    CompletableFuture<Boolean> commit(List<Change> changes, List<Mutation> further, Purpose purpose, int attempt) {
        long version = timestamps.after(changes.stream()
                .mapToLong(change -> change.before == null ? 0 : change.before.version())
                .max()
                .orElse(0));
        List<Mutation> mutations = new ArrayList<>(further);
        changes.forEach(change -> addMutations(change, version, mutations));
        return Commits.attempt(store, mutations, purpose, attempt)
                .whenComplete((rejected, failure) -> changes.forEach(change -> announce(change, version)))
                .thenApply(Optional::isEmpty);
    }

    /** Has the reclaimer take ids that were held for a load. Blocks. */
    void giveUp(List<Long> ids) {
        reclaimer.giveUp(ids);
    }

    private CompletableFuture<Boolean> change(
            Name name, BiFunction<Table, Integer, CompletableFuture<Boolean>> commit, int attempt) {
        // Taking a lease would only make this change wait for it to run out.
        return (store.isShared() ? read(name, store::get) : cache.get(name))
                .thenCompose(found -> found.isEmpty()
                        ? completedFuture(false)
                        : commit.apply(found.get(), attempt)
                                .thenCompose(
                                        landed -> landed ? completedFuture(true) : change(name, commit, attempt + 1)));
    }

    private static void addMutations(Change change, long version, List<Mutation> mutations) {
        byte[] key = StoreKeys.table(change.account, change.name());
        Condition unchanged = change.before == null ? Condition.ABSENT : Condition.version(change.before.version());
        mutations.add(
                change.after == null
                        ? new Mutation.Delete(key, unchanged)
                        : new Mutation.Put(key, unchanged, version, change.after.encode()));
        for (long id :
                change.before == null ? List.<Long>of() : change.before.record().ids()) {
            if (change.after == null || !change.after.ids().contains(id)) {
                mutations.add(Reclaimer.job(id));
            }
        }
    }

    /** Runs whether or not the change landed, since that is not always known. */
    private void announce(Change change, long version) {
        cache.forget(new Name(change.account, change.name()));
        if (change.before != null) {
            reclaimer.wake();
        }
        if (change.after != null) {
            observer.accept(new Table(change.account, change.after, version));
        }
    }

    private static CompletableFuture<Optional<Table>> read(
            Name name, Function<byte[], CompletableFuture<Optional<Versioned>>> get) {
        return get.apply(StoreKeys.table(name.account, name.table))
                .thenApply(found -> found.map(
                        stored -> new Table(name.account, TableRecord.decode(stored.value()), stored.version())));
    }
}
