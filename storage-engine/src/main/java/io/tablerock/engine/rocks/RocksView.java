package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.rocksdb.ReadOptions;
import org.rocksdb.ReadTier;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;

/** A RocksDB snapshot. It holds its store open until it is closed. */
final class RocksView implements View {
    /** A view that has read this much is scanning a large table, and would only push everything else out of the cache. */
    private static final long CACHED_BYTES_MAX = 32 << 20;

    private final RocksDB db;
    private final HitRate memoryScans;
    private final DeletionShedder shedder;
    private final UsageGate gate;
    private final Snapshot snapshot;
    private final AtomicLong scannedBytes = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();

    RocksView(RocksDB db, UsageGate gate, HitRate memoryScans, DeletionShedder shedder) {
        gate.enter();
        this.memoryScans = memoryScans;
        this.shedder = shedder;
        this.db = db;
        this.gate = gate;
        this.snapshot = db.getSnapshot();
    }

    @Override
    public void scan(KeyRange range, Predicate<Row> visitor) {
        try (ReadOptions options = new ReadOptions().setFillCache(scannedBytes.get() < CACHED_BYTES_MAX)) {
            scan(range, visitor, options);
        } catch (RocksDBException failure) {
            throw new StoreException("cannot read the data: " + failure.getMessage(), failure);
        }
    }

    @Override
    public boolean scanMemory(KeyRange range, Predicate<Row> visitor) {
        if (!memoryScans.isWorthTrying()) {
            return false;
        }
        try (ReadOptions options = new ReadOptions()
                .setReadTier(ReadTier.BLOCK_CACHE_TIER)
                .setMaxSkippableInternalKeys(DeletionShedder.SKIPPED_KEYS_MAX)) {
            scan(range, visitor, options);
            return memoryScans.record(true);
        } catch (RocksDBException incomplete) {
            if (String.valueOf(incomplete.getMessage()).contains("keys skipped")) {
                shedder.onManySkipped();
            }
            // If it was anything worse, the blocking scan that follows meets it too.
            return memoryScans.record(false);
        }
    }

    private void scan(KeyRange range, Predicate<Row> visitor, ReadOptions options) throws RocksDBException {
        if (closed.get()) {
            throw new StoreException("the view is closed");
        }
        if (range.isEmpty()) {
            return;
        }
        // Given the bound, RocksDB stops there instead of walking through deleted keys in search of a live one.
        try (Slice end = new Slice(range.end());
                RocksIterator iterator =
                        db.newIterator(options.setSnapshot(snapshot).setIterateUpperBound(end))) {
            IteratorRow row = new IteratorRow();
            iterator.seek(range.start());
            while (iterator.isValid() && visitor.test(row.load(iterator))) {
                iterator.next();
            }
            scannedBytes.addAndGet(row.loadedBytes);
            // An iterator that met a damaged or uncached block just looks finished.
            iterator.status();
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            db.releaseSnapshot(snapshot);
            gate.leave();
        }
    }

    private static final class IteratorRow implements Row {
        private byte[] key = new byte[128];
        private byte[] stored = new byte[512];
        private int keyLength;
        private int storedLength;
        private long loadedBytes;

        Row load(RocksIterator iterator) {
            keyLength = iterator.key(key);
            if (keyLength > key.length) {
                key = iterator.key();
            }
            storedLength = iterator.value(stored);
            if (storedLength > stored.length) {
                stored = iterator.value();
            }
            loadedBytes += keyLength + storedLength;
            return this;
        }

        @Override
        public byte[] keyArray() {
            return key;
        }

        @Override
        public int keyLength() {
            return keyLength;
        }

        @Override
        public byte[] valueArray() {
            return stored;
        }

        @Override
        public int valueLength() {
            return storedLength - Long.BYTES;
        }

        @Override
        public long version() {
            return StoredValue.version(stored, storedLength);
        }
    }
}
