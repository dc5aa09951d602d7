package io.tablerock.engine.rocks;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that commits. While it waits for a sync, commits queue up, and all of those then share the next one.
 *
 * <p>Invariants:
 *
 * <ol>
 *   <li>Nothing else writes a key that has a condition on it, so a condition checked here still holds at the write.
 *   <li>No result leaves before its group is synced. That includes rejections, which may rest on the group's writes.
 *   <li>RocksDB syncs the log before it touches the memtable, so readers see only what is durable.
 *   <li>After a failed write nothing more is written: what the log holds is no longer known.
 * </ol>
 */
final class GroupCommitter implements AutoCloseable {
    /** Holds the greatest version ever committed. It sorts after every key of the store's user. */
    private static final byte[] VERSION_FLOOR_KEY = {(byte) 0xff};

    private static final int GROUP_COMMITS_MAX = 1024;
    private static final int QUEUED_COMMITS_MAX = 16 * 1024;
    private static final Logger LOG = LoggerFactory.getLogger(GroupCommitter.class);

    private record Pending(List<Mutation> mutations, Purpose purpose, CompletableFuture<CommitResult> result) {}

    /** Wakes the thread so that it sees {@link #closing}. */
    private static final Pending WAKE_UP = new Pending(List.of(), Purpose.FREE, new CompletableFuture<>());

    private final RocksDB db;
    private final PointReader reader;
    private final WriteOptions writeOptions;
    private final Headroom headroom;
    private final long openingVersionFloor;
    private final BlockingQueue<Pending> queue = new LinkedBlockingQueue<>(QUEUED_COMMITS_MAX);
    private final CompletableFuture<Void> stopped;

    private volatile boolean closing;
    private volatile @Nullable String writeFailure;
    /** Belongs to the committing thread. */
    private long versionFloor;

    GroupCommitter(RocksDB db, WriteOptions writeOptions, Headroom headroom) {
        this.db = db;
        this.reader = new PointReader(db);
        this.writeOptions = writeOptions;
        this.headroom = headroom;
        this.openingVersionFloor =
                StoredValue.version(reader.fromDisk(VERSION_FLOOR_KEY)).orElse(0);
        this.versionFloor = openingVersionFloor;
        this.stopped = CompletableFuture.runAsync(
                this::run, task -> Workers.named("commit").newThread(task).start());
    }

    CompletableFuture<CommitResult> submit(List<Mutation> mutations, Purpose purpose) {
        Pending pending = new Pending(mutations, purpose, new CompletableFuture<>());
        if (!queue.offer(pending)) {
            return completedFuture(new CommitResult.Unavailable("Too many writes are waiting."));
        }
        // Either the thread has taken it and will answer, or it never will.
        if (closing && queue.remove(pending)) {
            return completedFuture(new CommitResult.Unavailable("The server is stopping."));
        }
        return pending.result;
    }

    long openingVersionFloor() {
        return openingVersionFloor;
    }

    Optional<String> trouble() {
        String failure = writeFailure;
        return failure != null ? Optional.of(failure) : headroom.shortage();
    }

    @Override
    public void close() {
        closing = true;
        var unused = queue.offer(WAKE_UP); // If the queue is full, the thread is awake.
        stopped.join();
    }

    private void run() {
        try {
            for (Pending first = next(); first != null; first = next()) {
                try (WriteBatch batch = new WriteBatch()) {
                    commitGroup(first, batch);
                }
            }
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException("nothing interrupts the committing thread", unexpected);
        }
    }

    private @Nullable Pending next() throws InterruptedException {
        return closing ? queue.poll() : queue.take();
    }

    private void commitGroup(Pending first, WriteBatch batch) {
        CommitGroup group = new CommitGroup(reader, batch);
        String trouble = trouble().orElse(null);
        List<Pending> members = new ArrayList<>();
        List<Runnable> answers = new ArrayList<>();
        try {
            for (Pending next = first; next != null; next = hasRoom(group, members) ? queue.poll() : null) {
                members.add(next);
                answers.add(judge(next, group, trouble));
            }
            write(group, batch);
        } catch (RocksDBException failure) {
            LOG.error("Writing stops, because a write to the log failed", failure);
            writeFailure = "Writing has stopped after an I/O error; restart the server once the disk is sound.";
            members.forEach(member -> member.result.complete(new CommitResult.Unknown(failure)));
            return;
        }
        answers.forEach(Runnable::run);
    }

    /** Adds a commit to the group, and returns how to answer it once the group is durable. */
    private Runnable judge(Pending pending, CommitGroup group, @Nullable String trouble) throws RocksDBException {
        try {
            CommitResult result = trouble != null && (writeFailure != null || pending.purpose == Purpose.ADD)
                    ? new CommitResult.Unavailable(trouble)
                    : group.add(pending.mutations);
            return () -> pending.result.complete(result);
        } catch (RuntimeException failure) {
            return () -> pending.result.completeExceptionally(failure);
        }
    }

    private void write(CommitGroup group, WriteBatch batch) throws RocksDBException {
        if (group.versionMax() > versionFloor) {
            versionFloor = group.versionMax();
            batch.put(VERSION_FLOOR_KEY, StoredValue.of(versionFloor, new byte[0]));
        }
        if (batch.count() > 0) {
            db.write(writeOptions, batch);
            headroom.consumed(group.bytes());
        }
    }

    private static boolean hasRoom(CommitGroup group, List<Pending> members) {
        return group.hasRoom() && members.size() < GROUP_COMMITS_MAX;
    }
}
