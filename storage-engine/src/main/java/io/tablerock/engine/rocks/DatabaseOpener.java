package io.tablerock.engine.rocks;

import org.rocksdb.Cache;
import org.rocksdb.RocksDBException;

/** Opens the database of a data folder in each of the ways that there are. The openings share one block cache. */
final class DatabaseOpener implements AutoCloseable {
    private final DataFolder folder;
    private final long memtableBytes;
    private final Cache cache;

    DatabaseOpener(DataFolder folder, long memoryBytes) {
        this.folder = folder;
        // Bigger memtables would add little speed, and a restart replays all of them.
        this.memtableBytes = Math.min(memoryBytes / 6, 64 << 20);
        this.cache = RocksOptions.newCache(memoryBytes - 2 * memtableBytes);
    }

    long memtableBytes() {
        return memtableBytes;
    }

    RocksOptions options() {
        return RocksOptions.onDisk(cache, memtableBytes);
    }

    Database create() throws RocksDBException {
        return Database.open(options().creating(), folder.database().toString());
    }

    /**
     * Opens it for reading, if it holds every group of commits that it should. This comes before any {@link #writable}
     * opening, which would take what is left for the whole and delete the files that show otherwise.
     */
    Database checked(SyncMark mark, String refusal) throws RocksDBException {
        Database database =
                Database.openReadOnly(options(mark), folder.database().toString(), refusal);
        try {
            Tally.read(database).requireAll(mark.groups());
            return database;
        } catch (RocksDBException damage) {
            database.close();
            throw damage;
        }
    }

    /** Moves what the log holds into synced files, and starts a new log. */
    Database writable(SyncMark mark) throws RocksDBException {
        return Database.open(options(mark), folder.database().toString());
    }

    @Override
    public void close() {
        cache.close();
    }

    RocksOptions options(SyncMark mark) {
        RocksOptions options = options();
        mark.sealedAt().ifPresent(options::replayUpTo);
        return options;
    }
}
