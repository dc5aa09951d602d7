package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes groups of commits to the log, and keeps the {@link SyncMark} in step. Safe from any thread. Invariants:
 *
 * <ol>
 *   <li>The mark is written after a group's sync and before its answer. So it is never ahead of the log, it covers
 *       every acknowledged write after a crash, and after a power cut those up to the last {@link #syncMark}.
 *   <li>A failed write seals the log, so that no later opening replays it. The seal is lifted before the next write.
 * </ol>
 */
final class MarkedLog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MarkedLog.class);

    private final FileChannel markFile;
    private final AtomicLong failures = new AtomicLong();

    /** Changes only under this object's lock. */
    private volatile SyncMark mark;

    private volatile SyncMark syncedMark;

    MarkedLog(Path markPath, SyncMark mark) throws IOException {
        this.markFile = FileChannel.open(markPath, StandardOpenOption.WRITE);
        this.mark = mark;
        this.syncedMark = mark;
    }

    SyncMark mark() {
        return mark;
    }

    long failures() {
        return failures.get();
    }

    /** After a failure, the database refuses every later write. */
    synchronized CommitResult write(Database database, WriteBatch batch, long versionMax) {
        if (database.refusal().isPresent()) {
            return new CommitResult.Unavailable(database.refusal().get());
        }
        SyncMark next = new SyncMark(mark.groups() + 1, Math.max(mark.versionFloor(), versionMax));
        try {
            Tally.record(batch, next.groups(), next.versionFloor());
            database.db.write(database.commitOptions(), batch);
        } catch (RocksDBException failure) {
            return seal(database, failure);
        }
        mark = next;
        try {
            next.writeTo(markFile);
        } catch (IOException failure) {
            var unused = seal(database, failure); // This group is durable all the same.
        }
        return CommitResult.COMMITTED;
    }

    /** For a database that has just been opened for writing, which has done away with the sealed log. */
    synchronized void liftSeal(Database reopened) throws IOException, RocksDBException {
        if (mark.sealedAt().isEmpty()) {
            return;
        }
        Tally.read(reopened).requireAll(mark.groups());
        SyncMark lifted = new SyncMark(mark.groups(), mark.versionFloor());
        lifted.writeTo(markFile);
        markFile.force(false);
        mark = lifted;
    }

    /** Does not hold up writes. */
    void syncMark() throws IOException {
        SyncMark written = mark;
        if (!written.equals(syncedMark)) {
            markFile.force(false);
            syncedMark = written;
        }
    }

    @Override
    public void close() {
        try (markFile) {
            syncMark();
        } catch (IOException failure) {
            LOG.warn("The last sync of the mark failed: {}", failure.getMessage());
        }
    }

    /** Yields what becomes of a group whose write has failed: once the seal is durable, it is known never to land. */
    private CommitResult seal(Database database, Exception failure) {
        LOG.error("Writing stops: {}", failure.getMessage());
        failures.incrementAndGet();
        mark = mark.sealed(database.db.getLatestSequenceNumber());
        database.refuseWrites(DiskTrouble.of(failure));
        try {
            mark.writeTo(markFile);
            markFile.force(false);
            return new CommitResult.Unavailable(DiskTrouble.of(failure));
        } catch (IOException alsoFailed) {
            return new CommitResult.Unknown(failure);
        }
    }
}
