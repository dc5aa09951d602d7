package io.tablerock.engine.rocks;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.rocksdb.PerfLevel;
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

    private static final int FETCHED_BYTES_MAX = 64 << 10;

    private final RocksDB db;
    private final HitRate memoryScans;
    private final DeletionShedder shedder;
    private final Database database;
    private final Snapshot snapshot;
    private final AtomicLong scannedBytes = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();

    RocksView(Database database, HitRate memoryScans, DeletionShedder shedder) {
        database.gate.enter();
        this.database = database;
        this.memoryScans = memoryScans;
        this.shedder = shedder;
        this.db = database.db;
        this.snapshot = db.getSnapshot();
    }

    @Override
    public List<Optional<Versioned>> get(List<byte[]> keys) {
        checkOpen();
        try (ReadOptions options = new ReadOptions().setSnapshot(snapshot)) {
            // RocksDB's multi-get for Java reports a damaged block as a missing key.
            List<Optional<Versioned>> values = new ArrayList<>(keys.size());
            for (int bytes = 0; values.size() < keys.size() && bytes < FETCHED_BYTES_MAX; ) {
                byte[] stored = requireNonNullElse(db.get(options, keys.get(values.size())), StoredValue.ABSENT);
                values.add(StoredValue.decode(stored));
                bytes += stored.length;
            }
            return values;
        } catch (RocksDBException failure) {
            throw unreadable(failure);
        }
    }

    @Override
    public void scan(KeyRange range, Predicate<Row> visitor) {
        scanDisk(range, visitor, scannedBytes.get() < CACHED_BYTES_MAX);
    }

    @Override
    public void scanUncached(KeyRange range, Predicate<Row> visitor) {
        scanDisk(range, visitor, false);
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

    private void scanDisk(KeyRange range, Predicate<Row> visitor, boolean fillCache) {
        try (ReadOptions options = new ReadOptions().setFillCache(fillCache)) {
            scan(range, visitor, options);
        } catch (RocksDBException failure) {
            throw unreadable(failure);
        }
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new StoreException("the view is closed");
        }
    }

    private static StoreException unreadable(RocksDBException failure) {
        return new StoreException("cannot read the data: " + failure.getMessage(), failure);
    }

    private void scan(KeyRange range, Predicate<Row> visitor, ReadOptions options) throws RocksDBException {
        checkOpen();
        if (range.isEmpty()) {
            return;
        }
        iterate(range, options, iterator -> {
            IteratorRow row = new IteratorRow(iterator);
            boolean valid = row.seek(range.start());
            while (valid && visitor.test(row.load())) {
                valid = row.advance();
            }
            return scannedBytes.addAndGet(row.loadedBytes());
        });
    }

    private <T> T iterate(KeyRange range, ReadOptions options, Function<RocksIterator, T> use) throws RocksDBException {
        // Each thread counts its every step for profiling, unless it is told not to.
        db.setPerfLevel(PerfLevel.DISABLE);
        // Given the bound, RocksDB stops there instead of walking through deleted keys in search of a live one.
        try (Slice end = new Slice(range.end());
                RocksIterator iterator =
                        db.newIterator(options.setSnapshot(snapshot).setIterateUpperBound(end))) {
            T result = use.apply(iterator);
            // An iterator that met a damaged or uncached block just looks finished.
            iterator.status();
            return result;
        }
    }

    /** RocksDB tells Java nothing of how its keys are spread, so this halves the bytes between the first key and the last. */
    @Override
    public Optional<byte[]> splitPoint(KeyRange range) {
        checkOpen();
        try (Slice start = new Slice(range.start());
                ReadOptions options = new ReadOptions().setIterateLowerBound(start)) {
            return iterate(range, options, iterator -> {
                iterator.seekToFirst();
                if (!iterator.isValid()) {
                    return Optional.empty();
                }
                byte[] first = iterator.key();
                iterator.seekToLast();
                return iterator.isValid() ? between(first, iterator.key()) : Optional.empty();
            });
        } catch (RocksDBException failure) {
            throw unreadable(failure);
        }
    }

    private static Optional<byte[]> between(byte[] first, byte[] last) {
        int at = Arrays.mismatch(first, last);
        if (at < 0) {
            return Optional.empty();
        }
        byte[] middle = Arrays.copyOf(last, at + 1);
        middle[at] = (byte) (((at < first.length ? first[at] & 0xff : -1) + (last[at] & 0xff) + 1) / 2);
        return Optional.of(middle);
    }

    @Override
    public long approximateBytes(KeyRange range) {
        return database.approximateBytes(range);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            db.releaseSnapshot(snapshot);
            database.gate.leave();
        }
    }
}
