package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.Store;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps catalogue records in memory, as every request needs some. Whoever changes a record must {@link #forget} it after
 * the commit and before answering. An entry goes in before its read starts, so a read that began before that commit is
 * forgotten with it, and no request that starts after the answer can see the old record.
 *
 * <p>Nothing is kept of a shared store, whose other writers cannot forget anything here. Its leases do this job.
 */
final class RecordCache<K, V> {
    private static final int ENTRIES_MAX = 10_000;

    private final Map<K, CompletableFuture<V>> entries = new ConcurrentHashMap<>();
    private final Function<K, CompletableFuture<V>> reader;

    private final boolean keeps;

    RecordCache(Store store, Function<K, CompletableFuture<V>> reader) {
        this.reader = reader;
        this.keeps = !store.isShared();
    }

    CompletableFuture<V> get(K key) {
        CompletableFuture<V> cached = entries.get(key);
        if (cached != null) {
            return cached;
        }
        if (!keeps) {
            return reader.apply(key);
        }
        if (entries.size() >= ENTRIES_MAX) {
            forgetAll();
        }
        CompletableFuture<V> entry = new CompletableFuture<>();
        entries.put(key, entry);
        var unused = completedFuture(key).thenCompose(reader).whenComplete((value, failure) -> {
            if (failure == null) {
                entry.complete(value);
            } else {
                entries.remove(key, entry);
                entry.completeExceptionally(failure);
            }
        });
        return entry;
    }

    void forget(K key) {
        entries.remove(key);
    }

    void forgetAll() {
        entries.clear();
    }
}
