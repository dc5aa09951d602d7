package io.tablerock.engine.rocks;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.LoggerFactory;

/** A {@link Store} in one RocksDB database. */
public final class RocksStore implements Store {
    /** More than the cores, since they wait for the disk; but each may hold a large value. */
    private static final int DISK_READERS =
            Math.min(16, 2 * Runtime.getRuntime().availableProcessors());

    private static final int QUEUED_READS_MAX = 16 * 1024;
    /** What RocksDB needs to flush and compact, in memtables. */
    private static final int DISK_RESERVE_MEMTABLES = 4;

    private final RocksDB db;
    private final RocksOptions options;
    private final @Nullable DataFolder folder;
    private final PointReader reader;
    private final GroupCommitter committer;
    private final DeletionShedder shedder;
    private final HitRate memoryGets = new HitRate();
    private final HitRate memoryScans = new HitRate();

    private final UsageGate gate = new UsageGate();
    private final ExecutorService diskReaders = Workers.bounded("read", DISK_READERS, QUEUED_READS_MAX);
    private final AtomicBoolean closed = new AtomicBoolean();

    private RocksStore(RocksDB db, RocksOptions options, @Nullable DataFolder folder, Headroom headroom) {
        this.db = db;
        this.options = options;
        this.folder = folder;
        this.reader = new PointReader(db);
        this.shedder = new DeletionShedder(db, gate, diskReaders);
        this.committer = new GroupCommitter(db, options.commits(), headroom);
    }

    /** Opens or creates a data folder, with {@code memoryBytes} for caches and buffers. Throws {@link StoreException}. */
    public static RocksStore open(Path path, long memoryBytes) {
        RocksDB.loadLibrary();
        // Bigger memtables would add little speed, and a restart replays all of them.
        long memtableBytes = Math.min(memoryBytes / 6, 64 << 20);
        DataFolder folder = DataFolder.open(path);
        RocksOptions options = RocksOptions.onDisk(memoryBytes - 2 * memtableBytes, memtableBytes, folder.isNew());
        try {
            RocksDB db = RocksDB.open(options.database(), folder.database().toString());
            if (folder.isNew()) {
                folder.markCreated();
            }
            Headroom headroom = new Headroom(
                    () -> folder.usableBytes() - DISK_RESERVE_MEMTABLES * memtableBytes,
                    "The disk is full; free some space or delete data.");
            return new RocksStore(db, options, folder, headroom);
        } catch (RocksDBException failure) {
            options.close();
            folder.close();
            throw new StoreException("cannot open the data in " + path + ": " + failure.getMessage(), failure);
        }
    }

    /** A store that touches no disk, and keeps its data within {@code memoryBytes} too. */
    public static RocksStore inMemory(long memoryBytes) {
        RocksDB.loadLibrary();
        RocksOptions options = RocksOptions.inMemory(memoryBytes / 6, Math.min(memoryBytes / 12, 64 << 20));
        try {
            RocksDB db = RocksDB.open(options.database(), "/tablerock");
            Headroom headroom = new Headroom(
                    () -> memoryBytes * 2 / 3 - fileBytes(db),
                    "The in-memory store is full; delete data or raise --memory.");
            return new RocksStore(db, options, null, headroom);
        } catch (RocksDBException failure) {
            options.close();
            throw new StoreException("cannot create the in-memory store: " + failure.getMessage(), failure);
        }
    }

    @Override
    public CompletableFuture<Optional<Versioned>> get(byte[] key) {
        if (memoryGets.isWorthTrying()) {
            byte[] stored = whileOpen(() -> reader.fromMemory(key));
            memoryGets.record(stored != null);
            if (stored != null) {
                return completedFuture(StoredValue.decode(stored));
            }
        }
        return CompletableFuture.supplyAsync(
                () -> whileOpen(() -> StoredValue.decode(reader.fromDisk(key))), diskReaders);
    }

    @Override
    public View view() {
        return new RocksView(db, gate, memoryScans, shedder);
    }

    @Override
    public CompletableFuture<CommitResult> commit(List<Mutation> mutations, Purpose purpose) {
        return committer.submit(mutations, purpose);
    }

    @Override
    public void purge(KeyRange range) {
        gate.enter();
        try {
            new RangePurger(db, options.commits()).purge(range, this::view);
        } catch (RocksDBException failure) {
            throw new StoreException("cannot delete a range: " + failure.getMessage(), failure);
        } finally {
            gate.leave();
        }
    }

    @Override
    public long versionFloor() {
        return committer.openingVersionFloor();
    }

    @Override
    public Optional<String> trouble() {
        return whileOpen(committer::trouble);
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        committer.close();
        diskReaders.shutdown();
        if (folder != null) {
            flush();
        }
        db.cancelAllBackgroundWork(false); // A purge may be waiting for a long compaction.
        gate.close();
        db.close();
        options.close();
        if (folder != null) {
            folder.close();
        }
    }

    /** Spares the next start the replay of the log. */
    private void flush() {
        try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
            db.flush(flush);
        } catch (RocksDBException failure) {
            LoggerFactory.getLogger(RocksStore.class)
                    .warn("The last flush failed; the log still has its writes", failure);
        }
    }

    private <T extends @Nullable Object> T whileOpen(Supplier<T> work) {
        gate.enter();
        try {
            return work.get();
        } finally {
            gate.leave();
        }
    }

    private static long fileBytes(RocksDB db) {
        try {
            return db.getLongProperty("rocksdb.live-sst-files-size");
        } catch (RocksDBException unknownProperty) {
            throw new IllegalStateException(unknownProperty);
        }
    }
}
