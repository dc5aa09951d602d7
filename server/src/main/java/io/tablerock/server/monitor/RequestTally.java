package io.tablerock.server.monitor;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts requests by operation, status and duration. Safe from any thread. */
final class RequestTally implements RequestObserver {
    /** The upper bounds of the buckets of durations, after which comes one without a bound. */
    private static final long[] BOUNDS_MICROS = {
        100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000, 5_000_000, 30_000_000
    };

    private final Map<String, Counts> byOperation = new ConcurrentHashMap<>();

    /** The requests of one operation. */
    static final class Counts {
        final Map<Integer, LongAdder> byStatus = new ConcurrentHashMap<>();
        final List<LongAdder> byDuration =
                Stream.generate(LongAdder::new).limit(BOUNDS_MICROS.length + 1).toList();
        final LongAdder nanos = new LongAdder();
    }

    static double[] boundsInSeconds() {
        return DoubleStream.concat(
                        LongStream.of(BOUNDS_MICROS).mapToDouble(micros -> micros / 1e6),
                        DoubleStream.of(Double.POSITIVE_INFINITY))
                .toArray();
    }

    @Override
    public void finished(FinishedRequest request) {
        int bucket = 0;
        while (bucket < BOUNDS_MICROS.length && request.nanos() > 1000 * BOUNDS_MICROS[bucket]) {
            bucket++;
        }
        Counts counts = entry(byOperation, request.operation(), Counts::new);
        entry(counts.byStatus, request.status(), LongAdder::new).increment();
        counts.byDuration.get(bucket).increment();
        counts.nanos.add(request.nanos());
    }

    /** A live view. */
    Map<String, Counts> byOperation() {
        return byOperation;
    }

    /** On its own, {@code computeIfAbsent} takes a lock for any key that is not first in its bin. */
    private static <K, V> V entry(Map<K, V> map, K key, Supplier<V> empty) {
        V present = map.get(key);
        return present != null ? present : map.computeIfAbsent(key, absent -> empty.get());
    }
}
