package io.tablerock.engine.rocks;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.UsageGate;
import io.tablerock.engine.store.View;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.Range;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SizeApproximationFlag;
import org.rocksdb.Slice;
import org.rocksdb.WriteOptions;

/** One opening of RocksDB. Whoever uses it must be inside its {@link #gate}, which closing waits for. */
final class Database implements AutoCloseable {
    final RocksDB db;
    final PointReader reader;
    final UsageGate gate = new UsageGate();

    private final RocksOptions options;
    private final DeletionShedder shedder;
    private volatile @Nullable String refusal;

    private Database(RocksDB db, RocksOptions options, @Nullable String refusal) {
        this.db = db;
        this.reader = new PointReader(db);
        this.options = options;
        this.shedder = new DeletionShedder(this);
        this.refusal = refusal;
    }

    /** Takes over the options, even if it fails. */
    static Database open(RocksOptions options, String path) throws RocksDBException {
        try {
            return new Database(RocksDB.open(options.database(), path), options, null);
        } catch (RocksDBException failure) {
            options.close();
            throw failure;
        }
    }

    /** As {@link #open}, but changes nothing on disk. It sees the files as they are now, even once they are deleted. */
    static Database openReadOnly(RocksOptions options, String path, String refusal) throws RocksDBException {
        try {
            return new Database(RocksDB.openReadOnly(options.database(), path), options, refusal);
        } catch (RocksDBException failure) {
            options.close();
            throw failure;
        }
    }

    View view(HitRate memoryScans) {
        return new RocksView(this, memoryScans, shedder);
    }

    WriteOptions commitOptions() {
        return options.commits();
    }

    /** Why it takes no writes. Once there is a reason, there always will be. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    void refuseWrites(String reason) {
        refusal = reason;
    }

    long property(String name) {
        try {
            return db.getLongProperty("rocksdb." + name);
        } catch (RocksDBException unknownProperty) {
            throw new IllegalStateException(unknownProperty);
        }
    }

    long stalledNanos() {
        try {
            return TimeUnit.MICROSECONDS.toNanos(Long.parseLong(
                    requireNonNull(db.getMapProperty("rocksdb.dbstats").get("db.user_write_stall_micros"))));
        } catch (RocksDBException unknownProperty) {
            throw new IllegalStateException(unknownProperty);
        }
    }

    long fileBytes() {
        return property("live-sst-files-size");
    }

    long approximateBytes(KeyRange range) {
        try (Slice start = new Slice(range.start());
                Slice end = new Slice(range.end())) {
            return db.getApproximateSizes(
                            List.of(new Range(start, end)),
                            SizeApproximationFlag.INCLUDE_FILES,
                            SizeApproximationFlag.INCLUDE_MEMTABLES)[0];
        }
    }

    /** Moves the memtables into synced files. */
    void flush() throws RocksDBException {
        try (FlushOptions settings = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
            db.flush(settings);
        }
    }

    /** Rewrites the files of a range without what has been deleted from them. */
    void compact(KeyRange range) throws RocksDBException {
        try (CompactRangeOptions settings = new CompactRangeOptions()
                .setExclusiveManualCompaction(false)
                .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForceOptimized)) {
            db.compactRange(db.getDefaultColumnFamily(), range.start(), range.end(), settings);
        }
    }

    @Override
    public void close() {
        db.cancelAllBackgroundWork(false); // Somebody inside the gate may be waiting for a long compaction.
        gate.close();
        shedder.close();
        db.close();
        options.close();
    }
}
