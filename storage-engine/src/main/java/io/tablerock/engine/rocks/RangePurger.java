package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Deletes a dead range in the way that suits its size. */
final class RangePurger {
    /** Every range tombstone slows later reads a little, and test suites delete thousands of tiny tables. */
    private static final int SINGLY_DELETED_KEYS_MAX = 500;
    /** Less than this is left to the compactions that happen anyway. */
    private static final long COMPACTED_BYTES_MIN = 2 << 20;

    private static final Duration OLD_VIEWS_WAIT = Duration.ofSeconds(5);
    private static final Duration OLD_VIEWS_POLL = Duration.ofMillis(20);

    private final Database database;
    private final RocksDB db;
    private final KeyRange range;

    RangePurger(Database database, KeyRange range) {
        this.database = database;
        this.db = database.db;
        this.range = range;
    }

    void purge(Supplier<View> views) throws RocksDBException {
        if (database.approximateBytes(range) >= COMPACTED_BYTES_MIN) {
            deleteRange();
            database.compact(range);
            return;
        }
        List<byte[]> keys = new ArrayList<>();
        try (View view = views.get()) {
            view.scan(range, row -> keys.add(row.copyOfKey()) && keys.size() <= SINGLY_DELETED_KEYS_MAX);
        }
        if (keys.size() > SINGLY_DELETED_KEYS_MAX) {
            deleteRange();
            return;
        }
        try (WriteBatch batch = new WriteBatch()) {
            for (byte[] key : keys) {
                batch.delete(key);
            }
            writeUnsynced(batch);
        }
    }

    /** For a full store: first drops the files that lie wholly in the range, which unlike compacting takes no room. */
    void purgeUrgently(Supplier<View> views) throws RocksDBException {
        if (database.approximateBytes(range) == 0) {
            purge(views);
            return;
        }
        deleteRange();
        awaitOlderViews();
        db.pauseBackgroundWork(); // A file that is being compacted cannot be dropped.
        try {
            db.deleteFilesInRanges(db.getDefaultColumnFamily(), List.of(range.start(), range.end()), false);
        } finally {
            db.continueBackgroundWork();
        }
        deleteRange(); // The first may have been in one of those files.

        database.compact(range);
    }

    /** Dropping a file takes its rows from under a snapshot. */
    private void awaitOlderViews() {
        long deletedAt = db.getLatestSequenceNumber();
        long deadline = System.nanoTime() + OLD_VIEWS_WAIT.toNanos();
        for (long oldest = oldestView(); oldest != 0 && oldest < deletedAt; oldest = oldestView()) {
            if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
                throw new StoreException("cannot delete a range yet: a long read may still need it");
            }
            LockSupport.parkNanos(OLD_VIEWS_POLL.toNanos());
        }
    }

    private long oldestView() {
        return database.property("oldest-snapshot-sequence");
    }

    private void deleteRange() throws RocksDBException {
        try (WriteBatch batch = new WriteBatch()) {
            batch.deleteRange(range.start(), range.end());
            writeUnsynced(batch);
        }
    }

    private void writeUnsynced(WriteBatch batch) throws RocksDBException {
        try (WriteOptions unsynced = new WriteOptions(database.commitOptions()).setSync(false)) {
            db.write(unsynced, batch);
        }
    }
}
