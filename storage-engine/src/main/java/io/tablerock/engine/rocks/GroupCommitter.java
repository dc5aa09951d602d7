package io.tablerock.engine.rocks;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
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
 *   <li>A group is judged against the database that it is written to, and no other is writable meanwhile.
 * </ol>
 */
final class GroupCommitter implements AutoCloseable {
    private static final int GROUP_COMMITS_MAX = 1024;
    private static final int QUEUED_COMMITS_MAX = 16 * 1024;

    private record Pending(List<Mutation> mutations, Purpose purpose, CompletableFuture<CommitResult> result) {}

    /** Wakes the thread so that it sees {@link #closing}. */
    private static final Pending WAKE_UP = new Pending(List.of(), Purpose.FREE, new CompletableFuture<>());

    private final Volume volume;
    private final Scavenger scavenger;
    private final AtomicLong syncs = new AtomicLong();
    private final AtomicLong syncNanos = new AtomicLong();
    private final BlockingQueue<Pending> queue = new LinkedBlockingQueue<>(QUEUED_COMMITS_MAX);
    private final CompletableFuture<Void> stopped;

    private volatile boolean closing;

    GroupCommitter(Volume volume) {
        this.volume = volume;
        this.scavenger = new Scavenger(volume);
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

    long syncs() {
        return syncs.get();
    }

    long syncNanos() {
        return syncNanos.get();
    }

    int queuedCommits() {
        return queue.size();
    }

    @Override
    public void close() {
        closing = true;
        var unused = queue.offer(WAKE_UP); // If the queue is full, the thread is awake.
        stopped.join();
        scavenger.close();
    }

    private void run() {
        try {
            for (Pending first = next(); first != null; first = next()) {
                Database database = volume.enter();
                try (WriteBatch batch = new WriteBatch()) {
                    commitGroup(first, database, batch);
                } finally {
                    database.gate.leave();
                }
            }
        } catch (InterruptedException unexpected) {
            throw new IllegalStateException("nothing interrupts the committing thread", unexpected);
        }
    }

    private @Nullable Pending next() throws InterruptedException {
        return closing ? queue.poll() : queue.take();
    }

    private void commitGroup(Pending first, Database database, WriteBatch batch) {
        CommitGroup group = new CommitGroup(database.reader, batch);
        String refusal = database.refusal().orElse(null);
        String shortage = volume.headroom().shortage().orElse(null);
        List<Pending> members = new ArrayList<>();
        List<Runnable> answers = new ArrayList<>();
        CommitResult outcome;
        try {
            for (Pending next = first; next != null; next = hasRoom(group, members) ? queue.poll() : null) {
                members.add(next);
                answers.add(judge(next, group, refusal, shortage));
            }
            if (shortage != null && batch.count() > 0) {
                volume.makeRoom();
            }
            outcome = write(group, database, batch);
        } catch (RocksDBException | RuntimeException failure) {
            // Were this thread to end, every later write would hang.
            LoggerFactory.getLogger(GroupCommitter.class).error("A group of commits failed", failure);
            outcome = new CommitResult.Unknown(failure);
        }
        if (outcome instanceof CommitResult.Committed) {
            answers.forEach(Runnable::run);
        } else {
            for (Pending member : members) {
                member.result.complete(outcome);
            }
        }
    }

    /** Adds a commit to the group, and returns how to answer it once the group is durable. */
    private Runnable judge(Pending pending, CommitGroup group, @Nullable String refusal, @Nullable String shortage)
            throws RocksDBException {
        try {
            String reason = refusal == null && shortage != null && pending.purpose == Purpose.ADD ? shortage : refusal;
            CommitResult result = reason != null ? new CommitResult.Unavailable(reason) : group.add(pending.mutations);
            return () -> {
                if (shortage != null && result instanceof CommitResult.Committed) {
                    scavenger.onCommitted(pending.mutations);
                }
                pending.result.complete(result);
            };
        } catch (RuntimeException failure) {
            return () -> pending.result.completeExceptionally(failure);
        }
    }

    private CommitResult write(CommitGroup group, Database database, WriteBatch batch) {
        if (batch.count() == 0) {
            return CommitResult.COMMITTED;
        }
        long start = System.nanoTime();
        CommitResult outcome = volume.write(database, batch, group.versionMax());
        syncNanos.addAndGet(System.nanoTime() - start);
        syncs.incrementAndGet();
        volume.headroom().consumed(group.bytes());
        return outcome;
    }

    private static boolean hasRoom(CommitGroup group, List<Pending> members) {
        return group.hasRoom() && members.size() < GROUP_COMMITS_MAX;
    }
}
