package io.tablerock.engine.upkeep;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the expired rows of one table, and their index entries, in passes over it. Readers hide such rows by
 * themselves, so this is only about space, and can take its time.
 */
final class ExpirySweeper {
    private static final int STEP_DELETIONS_MAX = 1000;
    private static final int STEP_DELETED_BYTES_MAX = 1 << 20;
    private static final int STEP_SCANNED_BYTES_MAX = 8 << 20;

    /** A table rests this many times as long as its last pass spent reading, which keeps sweeping to 5% of a core. */
    private static final int REST_PER_SCAN = 20;

    private static final Duration REST_MIN = Duration.ofSeconds(1);

    /** The wall clock may jump ahead while the sweeper waits for the oldest row to expire. */
    private static final Duration CLOCK_LOOK_INTERVAL = Duration.ofSeconds(2);

    private final Store store;
    private final Catalogue catalogue;
    private final ExpiryClock clock;

    /** The last pass left no row older than this. */
    private long oldestTimestamp;

    private @Nullable Pass pass;

    ExpirySweeper(Store store, Catalogue catalogue, ExpiryClock clock) {
        this.store = store;
        this.catalogue = catalogue;
        this.clock = clock;
    }

    /** Blocks, and returns how long to wait before the next step. */
    Duration step(Table table) {
        if (pass == null || pass.table.version() != table.version()) {
            long now = clock.now();
            Expiry expiry = table.record().expiry();
            if (expiry.timeToLive() > 0 && expiry.cutoffAt(now) < oldestTimestamp) {
                return CLOCK_LOOK_INTERVAL;
            }
            pass = new Pass(table, now);
        }
        Pass current = pass;
        if (current.advance()) {
            return Duration.ZERO;
        }
        pass = null;
        oldestTimestamp = current.oldestKept;
        Expiry swept = table.record().expiry();
        if (swept.timeToLive() == 0) {
            catalogue
                    .update(
                            table.account(),
                            table.name(),
                            Purpose.FREE,
                            record ->
                                    record.id() == table.id() && record.expiry().equals(swept)
                                            ? record.withExpiry(Expiry.NONE)
                                            : record)
                    .join();
        }
        return REST_MIN.plusNanos(REST_PER_SCAN * current.scanNanos);
    }

    /** One walk over one version of the table. */
    private final class Pass {
        private final Table table;
        private final long now;
        private final long cutoff;
        private KeyRange rest;
        private long oldestKept;
        private long scanNanos;
        private int scannedBytes;
        private byte @Nullable [] lastKey;

        Pass(Table table, long now) {
            this.table = table;
            this.now = now;
            this.cutoff = table.record().expiry().cutoffAt(now);
            this.rest = StoreKeys.entities(table.id());
            this.oldestKept = now; // As for rows that are written behind the walk.
        }

        /** False once the end is reached. */
        boolean advance() {
            RowKeys expired = new RowKeys(STEP_DELETIONS_MAX, STEP_DELETED_BYTES_MAX);
            scannedBytes = 0;
            lastKey = null;
            long start = System.nanoTime();
            try (View view = store.view()) {
                view.scanUncached(rest, row -> visit(row, expired));
            }
            scanNanos += System.nanoTime() - start;
            if (!expired.keys().isEmpty() && !delete(expired.keys())) {
                return true;
            }
            if (lastKey != null) {
                rest = rest.from(KeyRange.successor(lastKey));
            }
            return lastKey != null;
        }

        private boolean visit(Row row, RowKeys expired) {
            scannedBytes += row.keyLength() + row.valueLength();
            boolean hasRoom = row.version() > cutoff || expired.add(row);
            if (row.version() > cutoff) {
                oldestKept = Math.min(oldestKept, row.version());
            }
            if (!hasRoom || scannedBytes >= STEP_SCANNED_BYTES_MAX) {
                lastKey = row.copyOfKey();
            }
            return lastKey == null;
        }

        /** Spares a row that has been written since the scan. False if the table's record has changed. */
        private boolean delete(List<byte[]> keys) {
            clock.beforeDeletingAt(now);
            List<Mutation> mutations = new ArrayList<>(List.of(table.unchanged()));
            for (byte[] key : keys) {
                mutations.add(new Mutation.Derive(
                        key,
                        Condition.NONE,
                        row -> row.filter(found -> found.version() <= cutoff).isPresent()
                                ? IndexEntries.withRow(table.record(), key, row, Optional.empty())
                                : List.of()));
            }
            return Commits.attempt(store, mutations, Purpose.FREE, 1).join().isEmpty();
        }
    }
}
