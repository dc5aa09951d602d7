package io.tablerock.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/** One RocksDB iterator over the rows in a stopped server's data folder. It fetches each key and value, and tests nothing. */
final class BareScan {
    private static final int CACHE_BYTES = 128 << 20;

    /** Filling the cache only slows a scan of more than fits in it. */
    private static final long CACHED_ROWS_MAX = 300_000;

    private BareScan() {}

    /** The folder must hold one table, of that many rows. */
    static double rowsPerSecond(Path dataFolder, long rows, Duration duration) throws IOException {
        RocksDB.loadLibrary();
        try (LRUCache cache = new LRUCache(CACHE_BYTES);
                Options options = new Options()
                        .setTableFormatConfig(new BlockBasedTableConfig()
                                .setBlockCache(cache)
                                .setIndexType(IndexType.kTwoLevelIndexSearch));
                RocksDB db = RocksDB.openReadOnly(
                        options, dataFolder.resolve("rocksdb").toString());
                Slice end = new Slice("F");
                ReadOptions reading =
                        new ReadOptions().setIterateUpperBound(end).setFillCache(rows <= CACHED_ROWS_MAX)) {
            return rows * Repeated.perSecond(duration, () -> scan(db, reading, rows));
        } catch (RocksDBException failure) {
            throw new IOException(failure);
        }
    }

    private static void scan(RocksDB db, ReadOptions reading, long rows) {
        byte[] key = new byte[128];
        byte[] value = new byte[512];
        long found = 0;
        try (RocksIterator iterator = db.newIterator(reading)) {
            for (iterator.seek(new byte[] {'E'}); iterator.isValid(); iterator.next()) {
                iterator.key(key);
                iterator.value(value);
                found++;
            }
        }
        if (found != rows) {
            throw new Call.WrongAnswer("the bare iterator found " + found + " rows, not " + rows);
        }
    }
}
