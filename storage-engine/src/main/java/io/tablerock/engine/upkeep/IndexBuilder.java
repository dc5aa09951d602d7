package io.tablerock.engine.upkeep;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.codec.BuildProgress;
import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Gives the rows of a table their entries in a new index, while writes go on.
 *
 * <p>Every write since the index was recorded keeps its own row's entry true, so once the writes from before have
 * settled, it is enough to visit each row once. The entry is derived inside the commit from the row as it is then, which
 * no writer can overtake. The progress goes in the same commit, which therefore fails if another server has taken the
 * same step.
 */
final class IndexBuilder {
    /** Other writers wait for a step's commit, which reads each of its rows. */
    private static final int STEP_ROWS_MAX = 1000;

    private static final int SLOW_STEP_ROWS = 32;
    private static final Duration QUICK_STEP_TIME = Duration.ofMillis(500);
    private static final int STEP_BYTES_MAX = 1 << 20;
    private static final Duration SETTLING_LOOK_INTERVAL = Duration.ofMillis(100);

    private final Store store;
    private final Catalogue catalogue;

    /** For each index that has been seen unfinished, by id: the wait for the writes that did not know of it. */
    private final Map<Long, CompletableFuture<?>> settling = new HashMap<>();

    /** A shared store starts a step over whenever another writes one of its rows, so steps grow only while they are quick. */
    private int stepRows;

    IndexBuilder(Store store, Catalogue catalogue) {
        this.store = store;
        this.catalogue = catalogue;
        this.stepRows = store.isShared() ? SLOW_STEP_ROWS : STEP_ROWS_MAX;
    }

    static Optional<IndexRecord> unfinished(Table table) {
        return table.record().indexes().stream().filter(index -> !index.ready()).findFirst();
    }

    /** Blocks, and returns how long to wait before the next step. */
    Duration step(Table table, IndexRecord index) {
        for (IndexRecord each : table.record().indexes()) {
            if (!each.ready()) {
                var unused = settling.computeIfAbsent(each.id(), id -> store.settle());
            }
        }
        CompletableFuture<?> settled = requireNonNull(settling.get(index.id()));
        if (settled.isCompletedExceptionally()) {
            settling.values().removeIf(CompletableFuture::isCompletedExceptionally);
        } else if (!settled.isDone()) {
            return SETTLING_LOOK_INTERVAL;
        }
        settled.join();
        advance(table, index);
        return Duration.ZERO;
    }

    /** A step that finds the table's record changed does nothing, and the next one tries again. */
    private void advance(Table table, IndexRecord index) {
        Optional<Versioned> stored =
                store.get(StoreKeys.buildProgress(index.id())).join();
        RowKeys rows = new RowKeys(stepRows, STEP_BYTES_MAX);
        try (View view = store.view()) {
            view.scan(
                    StoreKeys.entities(table.id())
                            .from(BuildProgress.decode(stored).next()),
                    rows::add);
        }
        // Rows that arrive behind the end get their entries from their writers, so the build does not chase them.
        if ((rows.keys().isEmpty() || addEntries(table, index, rows, stored)) && rows.hasRoom()) {
            IndexRecord ready = new IndexRecord(index.property(), index.id(), true);
            catalogue
                    .update(
                            table.account(),
                            table.name(),
                            Purpose.ADD,
                            record -> record.indexes().contains(index)
                                    ? record.withIndex(index.property(), ready)
                                    : record)
                    .join();
        }
    }

    /** Returns whether the commit landed. */
    private boolean addEntries(Table table, IndexRecord index, RowKeys rows, Optional<Versioned> stored) {
        byte[] last = rows.keys().get(rows.keys().size() - 1);
        BuildProgress next = new BuildProgress(
                BuildProgress.decode(stored).rows() + rows.keys().size(), KeyRange.successor(last));
        Condition unmoved =
                stored.map(found -> Condition.version(found.version())).orElse(Condition.ABSENT);
        List<Mutation> mutations = new ArrayList<>(List.of(
                table.unchanged(),
                new Mutation.Put(StoreKeys.buildProgress(index.id()), unmoved, next.rows(), next.encode())));
        for (byte[] key : rows.keys()) {
            mutations.add(new Mutation.Derive(
                    key, Condition.NONE, row -> IndexEntries.changes(List.of(index), key, Optional.empty(), row)));
        }
        int tried = stepRows;
        stepRows = Math.max(1, tried / 16); // Should the commit fail.
        long start = System.nanoTime();
        boolean landed =
                Commits.attempt(store, mutations, Purpose.ADD, 1).join().isEmpty();
        stepRows = System.nanoTime() - start < QUICK_STEP_TIME.toNanos()
                ? Math.min(STEP_ROWS_MAX, 2 * tried)
                : Math.max(Math.min(tried, SLOW_STEP_ROWS), tried / 2);
        return landed;
    }
}
