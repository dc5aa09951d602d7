package io.tablerock.engine.rocks;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.StoreUsage;
import io.tablerock.engine.store.Trouble;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.rocksdb.RocksDBException;

/** A {@link Store} in one RocksDB database. */
public final class RocksStore implements Store {
    /** More than the cores, since they wait for the disk; but each may hold a large value. */
    private static final int DISK_READERS =
            Math.min(16, 2 * Runtime.getRuntime().availableProcessors());

    private static final int QUEUED_READS_MAX = 16 * 1024;
    private final Volume volume;
    private final GroupCommitter committer;
    private final HitRate memoryGets = new HitRate();
    private final HitRate memoryScans = new HitRate();
    private final ExecutorService diskReaders = Workers.bounded("read", DISK_READERS, QUEUED_READS_MAX);
    private final AtomicBoolean closed = new AtomicBoolean();

    private RocksStore(Volume volume) {
        this.volume = volume;
        this.committer = new GroupCommitter(volume);
    }

    /** Opens or creates a data folder, with {@code memoryBytes} for caches and buffers. Throws {@link StoreException}. */
    public static RocksStore open(Path path, long memoryBytes) {
        return new RocksStore(DiskVolume.open(path, memoryBytes));
    }

    /** A store that touches no disk, and keeps its data within {@code memoryBytes} too. */
    public static RocksStore inMemory(long memoryBytes) {
        return new RocksStore(new MemoryVolume(memoryBytes));
    }

    @Override
    public CompletableFuture<Optional<Versioned>> get(byte[] key) {
        if (memoryGets.isWorthTrying()) {
            byte[] stored = volume.using(database -> database.reader.fromMemory(key));
            memoryGets.record(stored != null);
            if (stored != null) {
                return completedFuture(StoredValue.decode(stored));
            }
        }
        return CompletableFuture.supplyAsync(
                () -> StoredValue.decode(volume.using(database -> database.reader.fromDisk(key))), diskReaders);
    }

    @Override
    public View view() {
        return volume.using(database -> database.view(memoryScans));
    }

    @Override
    public CompletableFuture<CommitResult> commit(List<Mutation> mutations, Purpose purpose) {
        return committer.submit(mutations, purpose);
    }

    @Override
    public void purge(KeyRange range) {
        Database database = volume.enter();
        try {
            if (database.refusal().isPresent()) {
                throw new StoreException(
                        "cannot delete a range: " + database.refusal().get());
            }
            RangePurger purger = new RangePurger(database, range);
            if (volume.headroom().shortage().isPresent()) {
                volume.makeRoom();
                purger.purgeUrgently(() -> database.view(memoryScans));
            } else {
                purger.purge(() -> database.view(memoryScans));
            }
        } catch (RocksDBException failure) {
            volume.probe(database);
            throw new StoreException("cannot delete a range: " + failure.getMessage(), failure);
        } finally {
            database.gate.leave();
        }
    }

    @Override
    public long versionFloor() {
        return volume.openingVersionFloor();
    }

    @Override
    public Optional<Trouble> trouble() {
        return volume.using(Database::refusal)
                .or(volume.headroom()::shortage)
                .map(reason -> new Trouble(Trouble.Extent.WRITES, reason));
    }

    @Override
    public StoreUsage usage() {
        return volume.using(database -> new StoreUsage(
                committer.syncs(),
                committer.syncNanos(),
                database.stalledNanos(),
                volume.writeFailures(),
                database.fileBytes(),
                volume.freeBytes(),
                committer.queuedCommits(),
                database.property("num-snapshots")));
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        committer.close();
        diskReaders.shutdown();
        volume.close();
    }
}
