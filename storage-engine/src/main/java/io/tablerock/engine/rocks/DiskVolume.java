package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A database in a data folder, which outlasts a disk that fails or fills up.
 *
 * <p>RocksDB cannot be told to resume after an I/O error, so the database is replaced: the one that failed serves reads
 * until a read-only opening takes over, and that one until a writable opening succeeds. Each holds exactly the groups
 * that were acknowledged (see {@link MarkedLog}), so neither a reader nor a cache can tell that anything has changed.
 */
final class DiskVolume implements Volume {
    /** How often the keeper syncs the mark, and looks at the disk. */
    private static final Duration TICK = Duration.ofSeconds(1);

    /** An attempt to reopen replays the log, so a disk that stays broken is left alone for up to this many ticks. */
    private static final int TICKS_BETWEEN_ATTEMPTS_MAX = 8;

    private static final Logger LOG = LoggerFactory.getLogger(DiskVolume.class);

    private final DataFolder folder;
    private final DatabaseOpener opener;
    private final DiskSpace space;
    private final Headroom headroom;
    private final MarkedLog log;
    private final long openingVersionFloor;

    private final ScheduledExecutorService keeper = Executors.newSingleThreadScheduledExecutor(Workers.named("disk"));
    private final ExecutorService closers = Executors.newCachedThreadPool(Workers.named("close"));

    private volatile Database current;
    private volatile boolean closed;

    // These belong to the keeper's thread.
    private boolean currentIsReadOnly;

    private long backgroundErrors;
    private int failedAttempts;
    private int ticksToWait;

    private DiskVolume(DataFolder folder, DatabaseOpener opener, SyncMark found, Database checked)
            throws IOException, RocksDBException {
        Tally tally = Tally.read(checked);
        this.folder = folder;
        this.opener = opener;
        this.space = new DiskSpace(folder, opener.memtableBytes());
        this.headroom = new Headroom(() -> using(space::spareBytes), DiskTrouble.FULL);
        this.openingVersionFloor = Math.max(tally.versionFloor(), found.versionFloor());

        this.current = checked;
        this.currentIsReadOnly = checked.refusal().isPresent();
        this.log = new MarkedLog(
                folder.syncMark(), new SyncMark(tally.lastGroup(), openingVersionFloor, found.sealedAt()));
    }

    /** On a full disk it may start out read-only. */
    static DiskVolume open(Path path, long memoryBytes) {
        DataFolder folder = DataFolder.open(path);
        DatabaseOpener opener = new DatabaseOpener(folder, memoryBytes);
        Database database = null;
        DiskVolume volume = null;
        boolean isNew = true;
        try {
            isNew = folder.beginIfNew();
            SyncMark mark =
                    SyncMark.read(folder.syncMark()).orElseThrow(() -> new IOException(DataFolder.SYNC_MARK_LOST));
            database = isNew ? opener.create() : opener.checked(mark, DiskTrouble.FULL);
            if (!folder.namesItsFormat()) {
                folder.markCreated();
            }
            volume = new DiskVolume(folder, opener, mark, database);
            volume.start();
            return volume;
        } catch (RocksDBException | IOException | StoreException failure) {
            if (volume != null) {
                volume.close();
            } else {
                Optional.ofNullable(database).ifPresent(Database::close);
                opener.close();
                folder.close();
            }
            throw new StoreException(
                    "cannot open the data in " + path + ": " + failure.getMessage()
                            + (database == null && !isNew ? " (see 'tablerock verify --help')" : ""),
                    failure);
        }
    }

    @Override
    public Database enter() {
        while (!closed) {
            Database database = current;
            if (database.gate.tryEnter()) {
                return database;
            }
        }
        throw new StoreException("the store is closed");
    }

    @Override
    public CommitResult write(Database database, WriteBatch batch, long versionMax) {
        return log.write(database, batch, versionMax);
    }

    @Override
    public long openingVersionFloor() {
        return openingVersionFloor;
    }

    @Override
    public Headroom headroom() {
        return headroom;
    }

    @Override
    public void makeRoom() {
        space.releaseBallast();
    }

    @Override
    public long freeBytes() {
        return folder.usableBytes();
    }

    @Override
    public long writeFailures() {
        return log.failures();
    }

    @Override
    public void close() {
        finish(keeper);
        closed = true;
        finish(closers);
        try {
            if (current.refusal().isEmpty()) {
                current.flush(); // Spares the next start the replay of the log.
            }
        } catch (RocksDBException failure) {
            LOG.warn("The last flush failed; the log still has its writes: {}", failure.getMessage());
        }
        current.close();
        log.close();
        opener.close();
        folder.close();
    }

    private void start() throws RocksDBException, IOException {
        try {
            if (currentIsReadOnly) {
                becomeWritable();
            }
        } catch (RocksDBException | IOException failure) {
            if (headroom.shortage().isEmpty() && !DiskTrouble.of(failure).equals(DiskTrouble.FULL)) {
                throw failure;
            }
            // A crash may have left a last record that was never synced, and readers are about to see it.
            folder.syncLogs();
            LOG.warn("Starting read-only, because the disk is full: {}", failure.getMessage());
        }
        var unused = keeper.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void tick() {
        try {
            String refusal = current.refusal().orElse(null);
            if (refusal == null) {
                noticeBackgroundErrors();
                log.syncMark();
                space.keepBallast(current);
            } else if (!refusal.equals(DiskTrouble.DAMAGED) && --ticksToWait <= 0) {
                ticksToWait = Math.min(++failedAttempts, TICKS_BETWEEN_ATTEMPTS_MAX);
                reopen();
                failedAttempts = 0;
                ticksToWait = 0;
                LOG.info("Writing resumes");
            }
        } catch (RocksDBException | IOException | RuntimeException failure) {
            LOG.warn("The disk is not sound: {}", failure.getMessage());
            if (current.refusal().isPresent()) {
                current.refuseWrites(DiskTrouble.of(failure));
            }
        }
    }

    /** A flush or a compaction that fails tells only the next write, and health should not have to wait for one. */
    private void noticeBackgroundErrors() {
        long errors = current.property("background-errors");
        if (errors > backgroundErrors) {
            backgroundErrors = errors;
            probe(current);
        }
    }

    private void reopen() throws RocksDBException, IOException {
        if (!currentIsReadOnly) {
            Database failed = current;
            // RocksDB's own attempts to recover must not change the files under the next opening.
            failed.db.cancelAllBackgroundWork(true);
            current = opener.checked(log.mark(), failed.refusal().orElseThrow());
            currentIsReadOnly = true;
            failed.close(); // It holds RocksDB's lock, so the next step has to wait for its views.
        }
        becomeWritable();
    }

    private void becomeWritable() throws RocksDBException, IOException {
        if (headroom.shortage().isPresent()) {
            makeRoom();
        }
        Database writable = opener.writable(log.mark());
        try {
            log.liftSeal(writable);
        } catch (IOException | RocksDBException failure) {
            writable.close();
            throw failure;
        }
        Database readOnly = current;
        current = writable;
        currentIsReadOnly = false;
        backgroundErrors = 0;
        closers.execute(readOnly::close);
    }

    private static void finish(ExecutorService threads) {
        threads.shutdown();
        boolean interrupted = false;
        while (!threads.isTerminated()) {
            try {
                var unused = threads.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException wanted) {
                interrupted = true; // They may be using native handles, so there is no giving up.
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
