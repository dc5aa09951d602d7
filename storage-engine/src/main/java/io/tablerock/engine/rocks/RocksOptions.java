package io.tablerock.engine.rocks;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.DbPath;
import org.rocksdb.Env;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteOptions;

/** How RocksDB is set up, and the native objects that this takes. They must outlive the database. */
final class RocksOptions implements AutoCloseable {
    /** The most that one compaction reads, in memtables: about all of level 0 and the level below it. */
    static final int COMPACTED_MEMTABLES_MAX = 12;

    private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
    private final Options options = own(new Options());
    private final WriteOptions commits = own(new WriteOptions());

    private final Cache cache;

    private RocksOptions(Cache cache, long memtableBytes) {
        this.cache = cache;
        // The default mode opens a log that is damaged in the middle, and silently drops every write after the damage.
        options.setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords).setParanoidChecks(true);

        options.setWriteBufferSize(memtableBytes).setMaxWriteBufferNumber(2);
        // One thread writes, and every insert first asks for a key that is not there.
        options.setAllowConcurrentMemtableWrite(false);
        options.setMemtableWholeKeyFiltering(true).setMemtablePrefixBloomSizeRatio(0.02);

        options.setCompressionType(CompressionType.LZ4_COMPRESSION);
        options.setTargetFileSizeBase(memtableBytes).setMaxBytesForLevelBase(8 * memtableBytes);
        options.setMaxCompactionBytes(COMPACTED_MEMTABLES_MAX * memtableBytes);
        options.setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2));
        // Event loops release iterators and snapshots, which must not be the moment that files are deleted.
        options.setAvoidUnnecessaryBlockingIO(true);
        // Indexes and filters live in the cache, in small pieces, so that memory does not grow with the data.
        options.setTableFormatConfig(new BlockBasedTableConfig()
                .setBlockCache(cache)
                .setBlockSize(8 << 10)
                .setFilterPolicy(own(new BloomFilter(10)))
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setPartitionFilters(true)
                .setCacheIndexAndFilterBlocks(true)
                .setCacheIndexAndFilterBlocksWithHighPriority(true)
                .setPinL0FilterAndIndexBlocksInCache(true)
                .setPinTopLevelIndexAndFilter(true));

        // Deletions slow the reads that meet them, so files that hold many are compacted without waiting their turn.
        options.setTablePropertiesCollectorFactory(
                List.of(own(TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(256, 128, 0))));
        options.setMemtableMaxRangeDeletions(256);

        options.setInfoLogLevel(InfoLogLevel.WARN_LEVEL).setKeepLogFileNum(2).setMaxLogFileSize(1 << 20);
        options.setStatsDumpPeriodSec(0).setStatsPersistPeriodSec(0).setMaxFileOpeningThreads(2);
    }

    /** Whatever is set up with a cache keeps it alive, so its maker may close it at any time after. */
    static Cache newCache(long bytes) {
        RocksDB.loadLibrary();
        return new LRUCache(bytes, 4, false, 0.8);
    }

    static RocksOptions onDisk(Cache cache, long memtableBytes) {
        RocksOptions settings = new RocksOptions(cache, memtableBytes);
        settings.options.setMergeOperatorName(Tally.ADDITION);
        // A read-only opening relies on holding every file open.
        settings.options.setMaxOpenFiles(-1);
        // On a disk that is nearly full, a new log would take all that is left for itself.
        settings.options.setAllowFAllocate(false);
        settings.commits.setSync(true);
        return settings;
    }

    static RocksOptions inMemory(Cache cache, long memtableBytes) {
        RocksOptions settings = new RocksOptions(cache, memtableBytes);
        settings.options
                .setCreateIfMissing(true)
                .setAvoidFlushDuringShutdown(true)
                .setEnv(settings.own(new RocksMemEnv(Env.getDefault())));
        settings.commits.setDisableWAL(true);
        return settings;
    }

    RocksOptions creating() {
        options.setCreateIfMissing(true);
        return this;
    }

    /** Has the log replayed no further than this. A failed write may have left anything after it. */
    void replayUpTo(long sequenceNumber) {
        options.setWalRecoveryMode(WALRecoveryMode.PointInTimeRecovery)
                .setWalFilter(own(new SealedLog(sequenceNumber)));
    }

    /** For reading this folder's files under a MANIFEST that is elsewhere, and past the damage in its logs. */
    RocksOptions salvaging(Path files) {
        options.setDbPaths(List.of(new DbPath(files, Long.MAX_VALUE))).setWalDir(files.toString());
        options.setWalRecoveryMode(WALRecoveryMode.SkipAnyCorruptedRecords);
        // Filters may be damaged, and pinning the index of every file would take memory without bound.
        options.setTableFormatConfig(
                new BlockBasedTableConfig().setBlockCache(cache).setCacheIndexAndFilterBlocks(true));
        return this;
    }

    Options database() {
        return options;
    }

    WriteOptions commits() {
        return commits;
    }

    @Override
    public void close() {
        owned.forEach(AbstractNativeReference::close);
    }

    private <T extends AbstractNativeReference> T own(T object) {
        owned.add(object);
        return object;
    }
}
