package io.tablerock.engine.rocks;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.StoreException;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Holder;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/** Reads single keys, as {@link StoredValue}s. */
final class PointReader {
    private static final int VACANCY_SKIPS_MAX = 200;

    private final RocksDB db;

    PointReader(RocksDB db) {
        this.db = db;
    }

    /**
     * The answer if memory has it, else null. Of RocksDB's ways to ask, only this one reports a cache miss or a missing
     * key without throwing an exception, in Java or in C++, that costs more than the lookup.
     */
    byte @Nullable [] fromMemory(byte[] key) {
        Holder<byte[]> found = new Holder<>();
        if (!db.keyMayExist(key, found)) {
            return StoredValue.ABSENT;
        }
        byte[] stored = found.getValue();
        return stored == null || stored.length == 0 ? null : stored;
    }

    byte[] fromDisk(byte[] key) {
        try {
            return requireNonNullElse(db.get(key), StoredValue.ABSENT);
        } catch (RocksDBException failure) {
            throw new StoreException("cannot read the data: " + failure.getMessage(), failure);
        }
    }

    /** Whether it is quick to show that no key lies between these two, inclusive. */
    boolean isVacant(byte[] first, byte[] last) {
        try (Slice end = new Slice(KeyRange.successor(last));
                ReadOptions options =
                        new ReadOptions().setIterateUpperBound(end).setMaxSkippableInternalKeys(VACANCY_SKIPS_MAX);
                RocksIterator iterator = db.newIterator(options)) {
            iterator.seek(first);
            iterator.status();
            return !iterator.isValid();
        } catch (RocksDBException unknown) {
            return false; // Reading the keys one by one will tell, or will report the fault.
        }
    }

    byte[] read(byte[] key) {
        byte[] stored = fromMemory(key);
        return stored != null ? stored : fromDisk(key);
    }
}
