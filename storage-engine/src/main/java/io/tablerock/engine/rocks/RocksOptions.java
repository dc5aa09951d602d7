package io.tablerock.engine.rocks;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.Env;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteOptions;

/** How RocksDB is set up, and the native objects that this takes. They must outlive the database. */
final class RocksOptions implements AutoCloseable {
    private final Deque<AbstractNativeReference> owned = new ArrayDeque<>();
    private final Options options = own(new Options());
    private final WriteOptions commits = own(new WriteOptions());

    private RocksOptions(long cacheBytes, long memtableBytes) {
        // The default mode opens a log that is damaged in the middle, and silently drops every write after the damage.
        options.setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords).setParanoidChecks(true);

        options.setWriteBufferSize(memtableBytes).setMaxWriteBufferNumber(2);
        // One thread writes, and every insert first asks for a key that is not there.
        options.setAllowConcurrentMemtableWrite(false);
        options.setMemtableWholeKeyFiltering(true).setMemtablePrefixBloomSizeRatio(0.02);

        options.setCompressionType(CompressionType.LZ4_COMPRESSION);
        options.setTargetFileSizeBase(memtableBytes).setMaxBytesForLevelBase(8 * memtableBytes);
        options.setMaxBackgroundJobs(Math.max(2, Runtime.getRuntime().availableProcessors() / 2));
        // Event loops release iterators and snapshots, which must not be the moment that files are deleted.
        options.setAvoidUnnecessaryBlockingIO(true);
        // Indexes and filters live in the cache, in small pieces, so that memory does not grow with the data.
        options.setTableFormatConfig(new BlockBasedTableConfig()
                .setBlockCache(own(new LRUCache(cacheBytes, 4, false, 0.8)))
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

    static RocksOptions onDisk(long cacheBytes, long memtableBytes, boolean create) {
        RocksOptions settings = new RocksOptions(cacheBytes, memtableBytes);
        settings.options.setCreateIfMissing(create);
        settings.commits.setSync(true);
        return settings;
    }

    static RocksOptions inMemory(long cacheBytes, long memtableBytes) {
        RocksOptions settings = new RocksOptions(cacheBytes, memtableBytes);
        settings.options
                .setCreateIfMissing(true)
                .setAvoidFlushDuringShutdown(true)
                .setEnv(settings.own(new RocksMemEnv(Env.getDefault())));
        settings.commits.setDisableWAL(true);
        return settings;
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
