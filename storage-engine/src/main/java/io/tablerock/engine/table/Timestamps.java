package io.tablerock.engine.table;

import io.tablerock.protocol.model.Ticks;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out the versions of entities and catalogue records, in ticks. Each is greater than all before it, across
 * restarts and whatever the clock does, which is why an ETag or a table id never repeats. Safe from any thread.
 */
public final class Timestamps {
    private final InstantSource clock;
    private final AtomicLong last;

    public Timestamps(InstantSource clock, long floor) {
        this.clock = clock;
        this.last = new AtomicLong(floor);
    }

    long next() {
        return after(0);
    }

    /** The next timestamp, which also exceeds {@code version}. */
    long after(long version) {
        return last.accumulateAndGet(
                Math.max(wallClock(), version + 1), (previous, now) -> Math.max(previous + 1, now));
    }

    long wallClock() {
        return Ticks.of(clock.instant());
    }
}
