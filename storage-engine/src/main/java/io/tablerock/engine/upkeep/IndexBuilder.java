package io.tablerock.engine.upkeep;

import io.tablerock.engine.codec.BuildProgress;
import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gives the rows of a table their entries in a new index, while writes go on.
 *
 * <p>Every write since the index was recorded keeps its own row's entry true, so it is enough to visit each row once. The
 * entry is derived inside the commit from the row as it is then, which no writer can overtake. The progress goes in the
 * same commit.
 */
final class IndexBuilder {
    /** Other writers wait for a step's commit, which reads each of its rows. */
    private static final int STEP_ROWS_MAX = 1000;

    private static final int STEP_BYTES_MAX = 1 << 20;

    private final Store store;
    private final Catalogue catalogue;

    IndexBuilder(Store store, Catalogue catalogue) {
        this.store = store;
        this.catalogue = catalogue;
    }

    static Optional<IndexRecord> unfinished(Table table) {
        return table.record().indexes().stream().filter(index -> !index.ready()).findFirst();
    }

    /** Blocks. A step that finds the table's record changed does nothing, and the next one tries again. */
    void step(Table table, IndexRecord index) {
        byte[] progressKey = StoreKeys.buildProgress(index.id());
        BuildProgress progress = BuildProgress.decode(store.get(progressKey).join());
        RowKeys rows = new RowKeys(STEP_ROWS_MAX, STEP_BYTES_MAX);
        try (View view = store.view()) {
            view.scan(StoreKeys.entities(table.id()).from(progress.next()), rows::add);
        }
        if (rows.keys().isEmpty()) {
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
            return;
        }
        byte[] last = rows.keys().get(rows.keys().size() - 1);
        BuildProgress next = new BuildProgress(progress.rows() + rows.keys().size(), KeyRange.successor(last));
        List<Mutation> mutations = new ArrayList<>(
                List.of(table.unchanged(), new Mutation.Put(progressKey, Condition.NONE, 0, next.encode())));
        for (byte[] key : rows.keys()) {
            mutations.add(new Mutation.Derive(
                    key, Condition.NONE, row -> IndexEntries.changes(List.of(index), key, Optional.empty(), row)));
        }
        Commits.attempt(store, mutations, Purpose.ADD, 1).join();
    }
}
