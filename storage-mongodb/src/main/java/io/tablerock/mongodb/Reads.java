package io.tablerock.mongodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.Workers;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.jspecify.annotations.Nullable;

/** Runs reads off their callers' threads. Safe from any thread; nothing blocks. */
final class Reads implements AutoCloseable {
    private static final int QUEUED_CALLS_MAX = 16 * 1024;
    private static final Executor AFTER_PATIENCE =
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    /** What a thread may need to fetch and render the largest value. */
    private static final long HEAP_BYTES_PER_LARGE_READER = 32 << 20;

    private final Cluster cluster;
    private final Finder finder;

    private final ExecutorService threads = Workers.bounded("mongodb-read", Cluster.THREADS, QUEUED_CALLS_MAX);
    private final ExecutorService largeReaders = Workers.bounded(
            "mongodb-large-read",
            (int) Math.min(Cluster.THREADS, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_LARGE_READER + 1),
            QUEUED_CALLS_MAX);
    private final Map<String, ReadQueue> queueOfShard = new ConcurrentHashMap<>();

    Reads(Cluster cluster) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
    }

    /** The key's value, as fresh as clients are promised. */
    CompletableFuture<Optional<Versioned>> get(byte[] key) {
        return shared(key).thenCompose(reading -> {
            Stored row = reading.rows().get(ByteBuffer.wrap(key));
            if (row == null || row.value() != null) {
                return completedFuture(Stored.valueOf(row));
            }
            BsonDocument snapshot = Finder.snapshotAt(reading.time());
            return later(largeReaders, () -> Stored.valueOf(finder.one(key, snapshot)));
        });
    }

    /** As {@link Finder#present}. */
    CompletableFuture<BsonTimestamp> present(@Nullable KeyRange range) {
        if (range != null && Groups.of(range).isOne()) {
            // A group by itself is no key, so this finds nothing, and waits for no transaction.
            byte[] group = Groups.of(range).first().getBytes(StandardCharsets.ISO_8859_1);
            return shared(group).thenApply(Finder.Reading::time);
        }
        return later(() -> finder.present(range));
    }

    /** Runs a read on another thread, unless it is bound to fail or has queued for so long that nobody waits for it. */
    <T> CompletableFuture<T> later(Supplier<T> read) {
        return later(threads, read);
    }

    private <T> CompletableFuture<T> later(Executor pool, Supplier<T> read) {
        long startNanos = System.nanoTime();
        return unlessRefused(() -> CompletableFuture.supplyAsync(
                () -> {
                    if (cluster.isOverdue(startNanos)) {
                        throw new StoreException.Unreachable(Cluster.UNREACHABLE);
                    }
                    return read.get();
                },
                pool));
    }

    @Override
    public void close() {
        threads.shutdown();
        largeReaders.shutdown();
    }

    /** Only one shard's reads travel together, so that a shard in trouble holds up no other's. */
    private CompletableFuture<Finder.Reading> shared(byte[] key) {
        return unlessRefused(() -> {
            cluster.shards.requireAnswering(key);
            return queueOfShard
                    .computeIfAbsent(
                            cluster.shards.shardOf(Groups.groupOf(key)),
                            shard -> new ReadQueue(threads, AFTER_PATIENCE, this::call, cluster::isOverdue))
                    .read(key);
        });
    }

    private void call(List<byte[]> keys, Consumer<Finder.Reading> answer) {
        cluster.memory.using(3L * keys.size() * Finder.MODEST_VALUE_BYTES_MAX, () -> {
            answer.accept(finder.latest(keys));
            return true;
        });
    }

    private <T> CompletableFuture<T> unlessRefused(Supplier<CompletableFuture<T>> start) {
        try {
            cluster.requireSound();
            return start.get();
        } catch (StoreException.Unreachable refusal) {
            return failedFuture(refusal);
        }
    }
}
