package io.tablerock.engine.rocks;

import io.tablerock.engine.store.Workers;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps deleted keys from slowing scans, as they would at the head of a partition used as a queue. A scan must step over
 * each deletion in the memtable, so this flushes it; the file is then compacted for its deletions, which drops them.
 *
 * <p>RocksDB's own remedy, {@code min_tombstones_for_range_conversion}, has readers write range deletions over what
 * they take for dead keys. It has deleted live ones when a reader saw only part of the data, so it stays off.
 */
final class DeletionShedder {
    /** Stepping over this many takes about as long as the rest of a short query. */
    static final int SKIPPED_KEYS_MAX = 256;

    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** With more, compaction is behind, and further small files would bring on a write stall. */
    private static final int LEVEL_ZERO_FILES_MAX = 8;

    private static final Logger LOG = LoggerFactory.getLogger(DeletionShedder.class);

    private final Database database;
    private final ExecutorService background = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(1),
            Workers.named("shed"),
            new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicLong lastNanos = new AtomicLong(System.nanoTime() - INTERVAL_NANOS);

    DeletionShedder(Database database) {
        this.database = database;
    }

    /** Reports that a scan skipped more than {@link #SKIPPED_KEYS_MAX}. Never blocks. */
    void onManySkipped() {
        long now = System.nanoTime();
        long last = lastNanos.get();
        if (now - last >= INTERVAL_NANOS && lastNanos.compareAndSet(last, now)) {
            background.execute(this::shed);
        }
    }

    void close() {
        background.shutdown();
    }

    private void shed() {
        if (database.refusal().isPresent() || !database.gate.tryEnter()) {
            return;
        }
        RocksDB db = database.db;
        try (FlushOptions inBackground =
                new FlushOptions().setWaitForFlush(false).setAllowWriteStall(true)) {
            // Each deleted key is skipped twice at most: the deletion, and the value under it.
            if (db.getLongProperty("rocksdb.num-deletes-active-mem-table") >= SKIPPED_KEYS_MAX / 2
                    && Integer.parseInt(db.getProperty("rocksdb.num-files-at-level0")) <= LEVEL_ZERO_FILES_MAX) {
                db.flush(inBackground);
            }
        } catch (RocksDBException failure) {
            LOG.warn("Flushing deletions failed", failure);
        } finally {
            database.gate.leave();
        }
    }
}
