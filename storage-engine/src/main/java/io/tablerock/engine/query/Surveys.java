package io.tablerock.engine.query;

import io.tablerock.engine.codec.BuildProgress;
import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.TableStats;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Answers questions about whole tables. Safe from any thread. Every method blocks, some for a scan of the table. */
public final class Surveys {
    /** What is known of a table without reading it. */
    public record Size(TableName table, long approximateBytes) {}

    /** An index, and how many rows its build has passed. */
    public record IndexState(
            String property,
            boolean ready,
            boolean hasEntries,
            long rowsPassed,
            int percentBuilt,
            long approximateBytes) {}

    private final Store store;
    private final ExpiryClock clock;

    public Surveys(Store store, ExpiryClock clock) {
        this.store = store;
        this.clock = clock;
    }

    public List<Size> sizes(String account) {
        try (View view = store.view()) {
            return Catalogue.list(view, account).stream()
                    .map(table -> new Size(table.name(), view.approximateBytes(StoreKeys.entities(table.id()))))
                    .toList();
        }
    }

    public TableStats stats(Table table) {
        TableStats.Builder stats = new TableStats.Builder();
        forEachLiveRow(
                table,
                row -> stats.add(
                        StoreKeys.entityKey(row.keyArray(), row.keyLength()), new PropertyList(row.copyOfValue())));
        return stats.build();
    }

    /** How many rows would expire at once under this time to live, in ticks. */
    public long rowsOlderThan(Table table, long timeToLive) {
        long cutoff = new Expiry(timeToLive, 0).cutoffAt(clock.now());
        LongAdder rows = new LongAdder();
        forEachLiveRow(table, row -> rows.add(row.version() <= cutoff ? 1 : 0));
        return rows.sum();
    }

    public List<IndexState> indexes(Table table) {
        try (View view = store.view()) {
            KeyRange rows = StoreKeys.entities(table.id());
            return table.record().indexes().stream()
                    .map(index -> {
                        BuildProgress progress = BuildProgress.decode(view.get(StoreKeys.buildProgress(index.id())));
                        KeyRange passed = rows.until(progress.next());
                        long percent = passed.isEmpty()
                                ? 0
                                : 100 * view.approximateBytes(passed) / Math.max(1, view.approximateBytes(rows));
                        return new IndexState(
                                index.property(),
                                index.ready(),
                                hasEntries(view, index),
                                progress.rows(),
                                index.ready() ? 100 : (int) Math.min(99, percent),
                                view.approximateBytes(StoreKeys.index(index.id())));
                    })
                    .toList();
        }
    }

    private static boolean hasEntries(View view, IndexRecord index) {
        AtomicBoolean found = new AtomicBoolean();
        view.scan(StoreKeys.indexEntries(index.id()), entry -> {
            found.set(true);
            return false;
        });
        return found.get();
    }

    private void forEachLiveRow(Table table, Consumer<Row> action) {
        long now = clock.recordedTimeFor(List.of(table));
        try (View view = store.view()) {
            long cutoff = table.record().expiry().cutoffAt(now);
            view.scanUncached(StoreKeys.entities(table.id()), row -> {
                if (row.version() > cutoff) {
                    action.accept(row);
                }
                return true;
            });
        }
    }
}
