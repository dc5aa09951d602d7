package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.StoreException;
import org.rocksdb.Cache;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** A database whose files are in memory. */
final class MemoryVolume implements Volume {
    private final long fileBytesMax;
    private final Database database;
    private final Headroom headroom =
            new Headroom(this::freeBytes, "The in-memory store is full; delete data or raise --memory.");

    MemoryVolume(long memoryBytes) {
        fileBytesMax = memoryBytes * 2 / 3;
        try (Cache cache = RocksOptions.newCache(memoryBytes / 6)) {
            database = Database.open(RocksOptions.inMemory(cache, Math.min(memoryBytes / 12, 64 << 20)), "/tablerock");
        } catch (RocksDBException failure) {
            throw new StoreException("cannot create the in-memory store: " + failure.getMessage(), failure);
        }
    }

    @Override
    public Database enter() {
        if (!database.gate.tryEnter()) {
            throw new StoreException("the store is closed");
        }
        return database;
    }

    @Override
    public CommitResult write(Database entered, WriteBatch batch, long versionMax) {
        try {
            entered.db.write(entered.commitOptions(), batch);
            return CommitResult.COMMITTED;
        } catch (RocksDBException failure) {
            return new CommitResult.Unknown(failure);
        }
    }

    @Override
    public long openingVersionFloor() {
        return 0;
    }

    @Override
    public Headroom headroom() {
        return headroom;
    }

    @Override
    public void makeRoom() {
        // The limit is our own, and RocksDB may pass it for a moment.
    }

    @Override
    public long freeBytes() {
        return Math.max(0, fileBytesMax - using(Database::fileBytes));
    }

    @Override
    public long writeFailures() {
        return 0;
    }

    @Override
    public void close() {
        database.close();
    }
}
