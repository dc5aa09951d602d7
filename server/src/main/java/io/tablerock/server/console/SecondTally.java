package io.tablerock.server.console;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Counts the requests of one second by their duration, in four buckets to each doubling. Safe from any thread. */
final class SecondTally {
    /** The first bucket ends at 10 µs and the last at over two minutes. Durations beyond them count as theirs. */
    private static final int FIRST_DOUBLING = 13;

    private static final int BUCKETS = 4 * 24;

    private final long second;
    private final AtomicIntegerArray byDuration = new AtomicIntegerArray(BUCKETS);
    private final AtomicInteger failures = new AtomicInteger();

    SecondTally(long second) {
        this.second = second;
    }

    long second() {
        return second;
    }

    void add(long nanos, boolean failed) {
        byDuration.incrementAndGet(bucketOf(Math.max(nanos, 1L << FIRST_DOUBLING)));
        if (failed) {
            failures.incrementAndGet();
        }
    }

    Activity.Second summary() {
        int requests = IntStream.range(0, BUCKETS).map(byDuration::get).sum();
        return new Activity.Second(
                second, requests, failures.get(), millisOf(requests * 0.5), millisOf(requests * 0.99));
    }

    /** The place of the highest bit picks the doubling, and the next two bits its quarter. */
    private static int bucketOf(long nanos) {
        int doubling = Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos);
        return Math.min(BUCKETS - 1, 4 * (doubling - FIRST_DOUBLING) + (int) ((nanos >> (doubling - 2)) & 3));
    }

    /** The time within which the quickest {@code requests} were answered. */
    private double millisOf(double requests) {
        long endNanos = 0;
        for (int bucket = 0, passed = 0; passed < requests; bucket++) {
            passed += byDuration.get(bucket);
            endNanos = (5L + bucket % 4) << (FIRST_DOUBLING + bucket / 4 - 2);
        }
        return endNanos / 1e6;
    }
}
