package io.tablerock.mongodb;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.Workers;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.bson.BsonTimestamp;
import org.jspecify.annotations.Nullable;

/** Runs reads off their callers' threads. Safe from any thread; nothing blocks. */
final class Reads implements AutoCloseable {
    private static final int QUEUED_CALLS_MAX = 16 * 1024;

    private final Cluster cluster;
    private final Finder finder;
    private final BatchMemory memory;
    private final ExecutorService threads = Workers.bounded("mongodb-read", Cluster.THREADS, QUEUED_CALLS_MAX);
    private final Map<String, ReadQueue> queueOfShard = new ConcurrentHashMap<>();

    Reads(Cluster cluster, BatchMemory memory) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
        this.memory = memory;
    }

    /** The key's value, as fresh as clients are promised. */
    CompletableFuture<Optional<Versioned>> get(byte[] key) {
        return shared(key).thenCompose(reading -> {
            Stored row = reading.rows().get(ByteBuffer.wrap(key));
            return row == null || row.value() != null
                    ? completedFuture(Stored.valueOf(row))
                    : later(() -> Stored.valueOf(memory.fetchingValue(
                            row.size(), () -> finder.one(key, Finder.snapshotAt(reading.time())))));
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
        long startNanos = System.nanoTime();
        return unlessRefused(() -> CompletableFuture.supplyAsync(
                () -> {
                    if (cluster.isOverdue(startNanos)) {
                        throw new StoreException.Unreachable(Cluster.UNREACHABLE);
                    }
                    return read.get();
                },
                threads));
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** Only one shard's reads travel together, so that a shard in trouble holds up no other's. */
    private CompletableFuture<Finder.Reading> shared(byte[] key) {
        return unlessRefused(() -> {
            cluster.shards.requireAnswering(key);
            return queueOfShard
                    .computeIfAbsent(
                            cluster.shards.shardOf(Groups.groupOf(key)),
                            shard -> new ReadQueue(threads, finder::latest, cluster::isOverdue))
                    .read(key);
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
