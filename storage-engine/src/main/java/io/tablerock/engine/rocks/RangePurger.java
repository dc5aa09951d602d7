package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.Range;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Deletes a dead range in the way that suits its size. */
final class RangePurger {
    /** Every range tombstone slows later reads a little, and test suites delete thousands of tiny tables. */
    private static final int SINGLY_DELETED_KEYS_MAX = 500;
    /** Less than this is left to the compactions that happen anyway. */
    private static final long COMPACTED_BYTES_MIN = 2 << 20;

    private final RocksDB db;
    private final WriteOptions commitOptions;

    RangePurger(RocksDB db, WriteOptions commitOptions) {
        this.db = db;
        this.commitOptions = commitOptions;
    }

    void purge(KeyRange range, Supplier<View> views) throws RocksDBException {
        boolean worthCompacting = storedBytes(range) >= COMPACTED_BYTES_MIN;
        List<byte[]> keys = new ArrayList<>();
        if (!worthCompacting) {
            try (View view = views.get()) {
                view.scan(range, row -> keys.add(row.copyOfKey()) && keys.size() <= SINGLY_DELETED_KEYS_MAX);
            }
        }
        try (WriteBatch batch = new WriteBatch();
                WriteOptions unsynced = new WriteOptions(commitOptions).setSync(false)) {
            if (worthCompacting || keys.size() > SINGLY_DELETED_KEYS_MAX) {
                batch.deleteRange(range.start(), range.end());
            } else {
                for (byte[] key : keys) {
                    batch.delete(key);
                }
            }
            db.write(unsynced, batch);
        }
        if (worthCompacting) {
            compact(range);
        }
    }

    private void compact(KeyRange range) throws RocksDBException {
        try (CompactRangeOptions options = new CompactRangeOptions()
                .setExclusiveManualCompaction(false)
                .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForceOptimized)) {
            db.compactRange(db.getDefaultColumnFamily(), range.start(), range.end(), options);
        }
    }

    private long storedBytes(KeyRange range) {
        try (Slice start = new Slice(range.start());
                Slice end = new Slice(range.end())) {
            return db.getApproximateSizes(
                            List.of(new Range(start, end)),
                            SizeApproximationFlag.INCLUDE_FILES,
                            SizeApproximationFlag.INCLUDE_MEMTABLES)[0];
        }
    }
}
