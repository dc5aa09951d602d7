package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Workers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A database in a data folder, which outlasts a disk that fails or fills up.
 *
 * <p>RocksDB cannot be told to resume after an I/O error, so the database is replaced: the one that failed serves reads
 * until a read-only opening takes over, and that one until a writable opening succeeds. Invariants:
 *
 * <ol>
 *   <li>Every opening holds exactly the groups that were acknowledged, so a change of database shows nothing to readers
 *       or caches. To that end a failed write seals the log, and the seal is lifted before the next write.
 *   <li>The {@link SyncMark} is written after a group's sync and before its answer. It is never ahead of the log, is
 *       exact after a crash, and is at most one {@link #TICK} behind after a power cut.
 * </ol>
 */
final class DiskVolume implements Volume {
    private static final String FULL = "The disk is full; free some space or delete data.";
    private static final String FAILING = "The disk reports errors; writing resumes by itself once it is sound.";
    private static final String DAMAGED = "A data file is damaged; stop the server and run 'tablerock verify'.";

    private static final Duration TICK = Duration.ofSeconds(1);

    /** An attempt to reopen replays the log, so a disk that stays broken is left alone for up to this many ticks. */
    private static final int TICKS_BETWEEN_ATTEMPTS_MAX = 8;

    private static final Logger LOG = LoggerFactory.getLogger(DiskVolume.class);

    private final DataFolder folder;
    private final DatabaseOpener opener;
    private final DiskSpace space;
    private final Headroom headroom;
    private final FileChannel markFile;
    private final long openingVersionFloor;
    private final AtomicLong writeFailures = new AtomicLong();
    private final ScheduledExecutorService keeper = Executors.newSingleThreadScheduledExecutor(Workers.named("disk"));
    private final ExecutorService closers = Executors.newCachedThreadPool(Workers.named("close"));

    private volatile Database current;
    private volatile boolean closed;

    /** Changes only under this object's lock, which is held for each write. */
    private volatile SyncMark mark;

    // These belong to the keeper's thread.
    private boolean currentIsReadOnly;
    private @Nullable SyncMark forcedMark;
    private long backgroundErrors;
    private int failedAttempts;
    private int ticksToWait;

    /** Takes over the folder and the opener if it succeeds. On a full disk it may start out read-only. */
    private DiskVolume(DataFolder folder, DatabaseOpener opener, SyncMark found, Database checked) throws IOException {
        Tally tally = Tally.read(checked);
        this.folder = folder;
        this.opener = opener;
        this.space = new DiskSpace(folder, opener.memtableBytes());
        this.headroom = new Headroom(() -> using(space::spareBytes), FULL);
        this.openingVersionFloor = Math.max(tally.versionFloor(), found.versionFloor());
        this.mark = new SyncMark(tally.lastGroup(), openingVersionFloor, found.sealedAt());
        this.forcedMark = mark;
        this.current = checked;
        this.currentIsReadOnly = checked.refusal().isPresent();
        this.markFile = FileChannel.open(folder.syncMark(), StandardOpenOption.WRITE);
    }

    static DiskVolume open(Path path, long memoryBytes) {
        DataFolder folder = DataFolder.open(path);
        DatabaseOpener opener = new DatabaseOpener(folder, memoryBytes);
        Database database = null;
        DiskVolume volume = null;
        try {
            SyncMark mark = SyncMark.read(folder.syncMark()).orElse(null);
            if (mark != null) {
                database = opener.checked(mark, FULL);
            } else if (folder.isNew()) {
                database = opener.create();
                mark = new SyncMark(0, 0);
                mark.create(folder.syncMark());
            } else {
                throw new IOException(DataFolder.SYNC_MARK_LOST);
            }
            if (folder.isNew()) {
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
                            + (database == null && !folder.isNew() ? " (see 'tablerock verify --help')" : ""),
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
    public synchronized CommitResult write(Database database, WriteBatch batch, long versionMax) {
        if (database.refusal().isPresent()) {
            return new CommitResult.Unavailable(database.refusal().get());
        }
        SyncMark next = new SyncMark(mark.groups() + 1, Math.max(mark.versionFloor(), versionMax));
        try {
            Tally.record(batch, next.groups(), 1, next.versionFloor());
            database.db.write(database.commitOptions(), batch);
        } catch (RocksDBException failure) {
            return stopWriting(database, failure);
        }
        mark = next;
        try {
            next.writeTo(markFile);
        } catch (IOException failure) {
            var unused = stopWriting(database, failure); // This group is durable all the same.
        }
        return CommitResult.COMMITTED;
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
        return writeFailures.get();
    }

    @Override
    public void close() {
        finish(keeper);
        closed = true;
        finish(closers);
        if (current.refusal().isEmpty()) {
            flush(current.db);
        }
        current.close();
        try (markFile) {
            forceMark();
        } catch (IOException failure) {
            LOG.warn("The last sync of {} failed", folder.syncMark(), failure);
        }
        opener.close();
        folder.close();
    }

    private void start() throws RocksDBException, IOException {
        try {
            if (currentIsReadOnly) {
                becomeWritable();
            }
        } catch (RocksDBException | IOException failure) {
            if (headroom.shortage().isEmpty() && !isOutOfSpace(failure)) {
                throw failure;
            }
            // A crash may have left a last record that was never synced, and readers are about to see it.
            folder.syncLogs();
            LOG.warn("Starting read-only, because the disk is full: {}", failure.getMessage());
        }
        var unused = keeper.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Yields what becomes of a group whose write has failed: once the seal is durable, it is known never to land. */
    private CommitResult stopWriting(Database database, Exception failure) {
        String reason = reasonFor(failure);
        LOG.error("Writing stops: {}", failure.getMessage());
        writeFailures.incrementAndGet();
        mark = mark.sealed(database.db.getLatestSequenceNumber());
        database.refuseWrites(reason);
        try {
            mark.writeTo(markFile);
            markFile.force(false);
            return new CommitResult.Unavailable(reason);
        } catch (IOException alsoFailed) {
            return new CommitResult.Unknown(failure);
        }
    }

    private void tick() {
        try {
            String refusal = current.refusal().orElse(null);
            if (refusal == null) {
                noticeBackgroundErrors();
                forceMark();
                space.keepBallast(current);
            } else if (!refusal.equals(DAMAGED) && --ticksToWait <= 0) {
                ticksToWait = Math.min(++failedAttempts, TICKS_BETWEEN_ATTEMPTS_MAX);
                reopen();
                failedAttempts = 0;
                ticksToWait = 0;
                LOG.info("Writing resumes");
            }
        } catch (RocksDBException | IOException | RuntimeException failure) {
            LOG.warn("The disk is not sound: {}", failure.getMessage());
            if (current.refusal().isPresent()) {
                current.refuseWrites(reasonFor(failure));
            }
        }
    }

    /** A flush or a compaction that fails tells only the next write, and health should not have to wait for one. */
    private void noticeBackgroundErrors() {
        long errors = current.property("background-errors");
        if (errors > backgroundErrors) {
            backgroundErrors = errors;
            try (WriteBatch nothing = new WriteBatch()) {
                var unused = write(current, nothing, 0);
            }
        }
    }

    private void forceMark() throws IOException {
        SyncMark written = mark;
        if (!written.equals(forcedMark)) {
            markFile.force(false);
            forcedMark = written;
        }
    }

    private void reopen() throws RocksDBException, IOException {
        if (!currentIsReadOnly) {
            Database failed = current;
            // RocksDB's own attempts to recover must not change the files under the next opening.
            failed.db.cancelAllBackgroundWork(true);
            current = opener.checked(mark, failed.refusal().orElseThrow());
            currentIsReadOnly = true;
            failed.close(); // It holds RocksDB's lock, so the next step has to wait for its views.
        }
        becomeWritable();
    }

    private void becomeWritable() throws RocksDBException, IOException {
        if (headroom.shortage().isPresent()) {
            makeRoom();
        }
        Database writable = opener.writable(mark);
        try {
            liftSeal(writable);
        } catch (IOException | RuntimeException failure) {
            writable.close();
            throw failure;
        }
        Database readOnly = current;
        current = writable;
        currentIsReadOnly = false;
        backgroundErrors = 0;
        closers.execute(readOnly::close);
    }

    private synchronized void liftSeal(Database writable) throws IOException {
        if (mark.sealedAt().isEmpty()) {
            return;
        }
        if (Tally.read(writable).groups() != mark.groups()) {
            throw new IOException("the log no longer reads as it did; stop the server and run 'tablerock verify'");
        }
        SyncMark lifted = new SyncMark(mark.groups(), mark.versionFloor());
        lifted.writeTo(markFile);
        markFile.force(false);
        mark = lifted;
    }

    private static String reasonFor(Exception failure) {
        return status(failure)
                        .filter(status -> status.getCode() == Status.Code.Corruption)
                        .isPresent()
                ? DAMAGED
                : isOutOfSpace(failure) ? FULL : FAILING;
    }

    private static boolean isOutOfSpace(Exception failure) {
        return status(failure)
                .filter(status -> status.getSubCode() == Status.SubCode.NoSpace)
                .isPresent();
    }

    private static Optional<Status> status(Exception failure) {
        return failure instanceof RocksDBException rocks ? Optional.ofNullable(rocks.getStatus()) : Optional.empty();
    }

    /** Spares the next start the replay of the log. */
    private static void flush(RocksDB db) {
        try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
            db.flush(flush);
        } catch (RocksDBException failure) {
            LOG.warn("The last flush failed; the log still has its writes: {}", failure.getMessage());
        }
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
