package io.tablerock.mongodb;

import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Trouble;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Which shard holds each group, and which shards have fallen silent, as {@link ShardWatch} last found. It only decides
 * which reads travel together and which calls are not worth making. Routers do the routing, so no answer depends on it
 * being up to date. Safe from any thread; nothing blocks.
 */
final class Shards {
    static final String SILENT = "A shard of the MongoDB cluster does not answer.";

    /** Stands for a plain replica set too. */
    private static final String UNKNOWN = "";

    /** By the first group of each chunk. */
    private final ConcurrentNavigableMap<String, String> owners = new ConcurrentSkipListMap<>();

    private final Set<String> silent = ConcurrentHashMap.newKeySet();
    private volatile Map<String, String> groupOnEach = Map.of();

    /** The groups from {@code first} and before {@code end}. */
    record Chunk(String first, String end, String shard) {}

    /** Takes a chunk that has been split, merged or moved. One thread at a time. */
    void learn(Chunk chunk) {
        owners.put(chunk.first, chunk.shard.intern());
        owners.subMap(chunk.first, false, chunk.end, false).clear();
    }

    /** Finds the shards that are in use, which takes a walk over all chunks. Call it after learning some. */
    void survey() {
        Map<String, String> groups = new HashMap<>();
        owners.forEach((group, shard) -> groups.putIfAbsent(shard, group));
        groupOnEach = groups;
    }

    /** For each shard that holds any group, one of those. */
    Map<String, String> groupOnEach() {
        return groupOnEach;
    }

    String shardOf(String group) {
        Map.Entry<String, String> chunk = owners.floorEntry(group);
        return chunk == null ? UNKNOWN : chunk.getValue();
    }

    /** Returns whether that is news. */
    boolean setSilent(String shard, boolean isSilent) {
        return isSilent ? silent.add(shard) : silent.remove(shard);
    }

    Optional<Trouble> trouble() {
        Set<String> inUse = groupOnEach.keySet();
        if (Collections.disjoint(inUse, silent)) {
            return Optional.empty();
        }
        return Optional.of(
                silent.containsAll(inUse)
                        ? new Trouble(Trouble.Extent.EVERYTHING, Cluster.UNREACHABLE)
                        : new Trouble(Trouble.Extent.SOME_KEYS, SILENT));
    }

    /** Throws {@link StoreException.Unreachable} if a call about this key would only wait for its timeout. */
    void requireAnswering(byte[] key) {
        if (!silent.isEmpty()) {
            requireAnswering(new Groups(Groups.groupOf(key), Groups.groupOf(key)));
        }
    }

    void requireAnswering(Groups groups) {
        if (!silent.isEmpty()
                && (silent.contains(shardOf(groups.first()))
                        || owners.tailMap(groups.first(), false).entrySet().stream()
                                .takeWhile(chunk -> chunk.getKey().compareTo(groups.last()) <= 0)
                                .anyMatch(chunk -> silent.contains(chunk.getValue())))) {
            throw new StoreException.Unreachable(SILENT);
        }
    }
}
