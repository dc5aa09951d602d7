package io.tablerock.server.advice;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A tally for each of the keys that were used most lately. One that is a day old starts afresh when next used. Safe from any thread. */
final class Recent<K, V> {
    private static final long LIFETIME_SECONDS = TimeUnit.DAYS.toSeconds(1);

    private static final class Entry<V> {
        final V tally;
        final long firstSecond;
        volatile long lastSecond;

        Entry(V tally, long second) {
            this.tally = tally;
            this.firstSecond = second;
            this.lastSecond = second;
        }

        boolean isYoung(long second) {
            return second - firstSecond < LIFETIME_SECONDS;
        }

        boolean isCurrent(long second) {
            return second - lastSecond < LIFETIME_SECONDS;
        }
    }

    private final Map<K, Entry<V>> entries = new ConcurrentHashMap<>();
    private final int entriesMax;
    private final Supplier<V> newTally;

    Recent(int entriesMax, Supplier<V> newTally) {
        this.entriesMax = entriesMax;
        this.newTally = newTally;
    }

    V use(K key, long second) {
        Entry<V> entry = entries.get(key);
        if (entry == null || !entry.isYoung(second)) {
            return start(key, second);
        }
        if (entry.lastSecond != second) {
            entry.lastSecond = second;
        }
        return entry.tally;
    }

    Map<K, V> current(Predicate<K> wanted, long second) {
        return entries.entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()) && entry.getValue().isCurrent(second))
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().tally));
    }

    /** Shows a key's tally, if it has one, to {@code isSettled}, and drops it if that says so. */
    void settle(K key, Predicate<V> isSettled) {
        entries.computeIfPresent(key, (same, entry) -> isSettled.test(entry.tally) ? null : entry);
    }

    void forget(Predicate<K> unwanted) {
        entries.keySet().removeIf(unwanted);
    }

    private synchronized V start(K key, long second) {
        if (entries.size() >= entriesMax) {
            // A quarter at once, so that a stream of new keys does not pay for a search each.
            entries.entrySet().stream()
                    .map(entry -> Map.entry(entry.getKey(), entry.getValue().lastSecond))
                    .sorted(Map.Entry.comparingByValue())
                    .limit(entriesMax / 4)
                    .forEach(stalest -> entries.remove(stalest.getKey()));
        }
        return entries.compute(
                        key,
                        (same, old) -> old != null && old.isYoung(second) ? old : new Entry<>(newTally.get(), second))
                .tally;
    }
}
