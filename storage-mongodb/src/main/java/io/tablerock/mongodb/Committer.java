package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Workers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Makes attempts at each commit until one settles it or its time is up, holding no thread between them. */
final class Committer implements AutoCloseable {
    private static final int QUEUED_COMMITS_MAX = 16 * 1024;
    private static final int BACKOFF_MILLIS_MAX = 50;

    private final Cluster cluster;
    private final Membership membership;
    private final Leases leases;
    private final ExecutorService threads = Workers.bounded("mongodb-write", Cluster.THREADS, QUEUED_COMMITS_MAX);

    /** The last commit in line for each key that is fought over. In line, this server's commits cannot undo each other. */
    private final Map<ByteBuffer, CompletableFuture<?>> lines = new ConcurrentHashMap<>();

    final AtomicInteger pending = new AtomicInteger();
    final LongAdder landed = new LongAdder();
    final LongAdder landedNanos = new LongAdder();
    final LongAdder inDoubt = new LongAdder();

    Committer(Cluster cluster, Membership membership, Leases leases) {
        this.cluster = cluster;
        this.membership = membership;
        this.leases = leases;
    }

    CompletableFuture<CommitResult> submit(List<Mutation> mutations) {

        Commit commit = new Commit(mutations);
        pending.incrementAndGet();
        if (lines.containsKey(commit.firstKey)) {
            commit.joinLine();
        } else {
            commit.enqueue();
        }
        return commit.result.whenComplete((result, failure) -> {
            pending.decrementAndGet();
            if (result instanceof CommitResult.Committed) {
                landed.increment();
                landedNanos.add(System.nanoTime() - commit.startNanos);
            } else if (result instanceof CommitResult.Unknown) {
                inDoubt.increment();
            }
        });
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** Each of its steps runs after the one before, though on another thread. */
    private final class Commit {
        final List<Mutation> mutations;
        final ByteBuffer firstKey;
        final CompletableFuture<CommitResult> result = new CompletableFuture<>();
        final long startNanos = System.nanoTime();
        private int losses;
        private boolean isInLine;

        Commit(List<Mutation> mutations) {
            this.mutations = mutations;
            this.firstKey = ByteBuffer.wrap(mutations.stream()
                    .filter(mutation -> !(mutation instanceof Mutation.Premise))
                    .findFirst()
                    .map(Mutation::key)
                    .orElse(new byte[0]));
        }

        void enqueue() {
            try {
                threads.execute(this::attempt);
            } catch (RejectedExecutionException full) {
                refuse("Too many requests are waiting for MongoDB.");
            }
        }

        void joinLine() {
            isInLine = true;
            CompletableFuture<?> ahead = requireNonNullElse(lines.put(firstKey, result), completedFuture(true));
            var unusedLeaving = result.whenComplete((done, failure) -> lines.remove(firstKey, result));
            var unusedStarting = ahead.whenComplete((done, failure) -> enqueueAfter(Duration.ZERO));
        }

        private void enqueueAfter(Duration delay) {
            CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(this::enqueue);
        }

        private void attempt() {
            Optional<String> trouble = cluster.trouble();
            if (trouble.isPresent()) {
                refuse(trouble.get());
                return;
            }
            // However long a large commit took to lose, it gets the careful attempt that can say why.
            if (losses != 1 && cluster.isOverdue(startNanos)) {
                refuse("MongoDB did not take the write in time.");
                return;
            }
            try {
                Attempt.Outcome outcome = new Attempt(cluster, membership, leases, mutations, losses > 0).run();
                if (outcome instanceof Attempt.Recalling recalling) {
                    enqueueAfter(recalling.left());
                } else {
                    result.complete(((Attempt.Done) outcome).result());
                }
            } catch (Writes.Lost lost) {
                tryAgain(lost);
            } catch (StoreException.Unreachable unreachable) {
                refuse(requireNonNull(unreachable.getMessage()));
            } catch (RuntimeException thrown) {
                result.completeExceptionally(thrown);
            }
        }

        private void tryAgain(Writes.Lost lost) {
            if (lost.wasLate) {
                leases.dropAll();
            }
            if (++losses == 1) {
                enqueue();
            } else if (isInLine) {
                int backoffMax = Math.min(BACKOFF_MILLIS_MAX, 2 * losses);
                enqueueAfter(Duration.ofMillis(ThreadLocalRandom.current().nextInt(backoffMax)));
            } else {
                joinLine();
            }
        }

        private void refuse(String reason) {
            result.complete(new CommitResult.Unavailable(reason));
        }
    }
}
