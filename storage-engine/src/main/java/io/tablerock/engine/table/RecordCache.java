package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps catalogue records in memory, as every request needs some. Whoever changes a record must {@link #forget} it after
 * the commit and before answering. An entry goes in before its read starts, so a read that began before that commit is
 * forgotten with it, and no request that starts after the answer can see the old record.
 */
final class RecordCache<K, V> {
    private static final int ENTRIES_MAX = 10_000;

    private final Map<K, CompletableFuture<V>> entries = new ConcurrentHashMap<>();
    private final Function<K, CompletableFuture<V>> reader;

    RecordCache(Function<K, CompletableFuture<V>> reader) {
        this.reader = reader;
    }

    CompletableFuture<V> get(K key) {
        CompletableFuture<V> cached = entries.get(key);
        if (cached != null) {
            return cached;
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
