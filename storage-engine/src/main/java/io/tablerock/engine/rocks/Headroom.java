package io.tablerock.engine.rocks;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Says when to stop taking data. RocksDB needs room even to delete, so new data must never take the last of it.
 * Free space is measured now and then, and counted down by what is written in between. Safe from any thread.
 */
final class Headroom {
    private static final long REMEASURE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final LongSupplier spareBytes;
    private final String message;
    private final AtomicLong estimate = new AtomicLong();
    private volatile long measuredAtNanos = System.nanoTime() - REMEASURE_NANOS;

    Headroom(LongSupplier spareBytes, String message) {
        this.spareBytes = spareBytes;
        this.message = message;
    }

    void consumed(long bytes) {
        estimate.addAndGet(-bytes);
    }

    Optional<String> shortage() {
        long now = System.nanoTime();
        if (estimate.get() <= 0 || now - measuredAtNanos >= REMEASURE_NANOS) {
            estimate.set(spareBytes.getAsLong());
            measuredAtNanos = now;
        }
        return estimate.get() > 0 ? Optional.empty() : Optional.of(message);
    }
}
