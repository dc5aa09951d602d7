package io.tablerock.engine.table;

import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.Ticks;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;

/**
 * Hands out the versions of entities and catalogue records, in ticks. Each is greater than all before it, across
 * restarts and whatever the clock does, and is one that no other server of the store draws. That is why an ETag or a
 * table id never repeats. Safe from any thread.
 */
public final class Timestamps {
    private final InstantSource clock;
    private final LongBinaryOperator advance;
    private final AtomicLong last;

    public Timestamps(InstantSource clock, Store store) {
        this.clock = clock;
        this.advance = (previous, now) -> store.ownVersion(Math.max(previous + 1, now));
        this.last = new AtomicLong(store.versionFloor());
    }

    long next() {
        return after(0);
    }

    /** The next timestamp, which also exceeds {@code version}. */
    long after(long version) {
        return last.accumulateAndGet(Math.max(wallClock(), version + 1), advance);
    }

    long wallClock() {
        return Ticks.of(clock.instant());
    }
}
