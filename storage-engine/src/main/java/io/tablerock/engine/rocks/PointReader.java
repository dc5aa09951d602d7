package io.tablerock.engine.rocks;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.engine.store.StoreException;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Holder;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Reads single keys, as {@link StoredValue}s. */
final class PointReader {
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

    byte[] read(byte[] key) {
        byte[] stored = fromMemory(key);
        return stored != null ? stored : fromDisk(key);
    }
}
