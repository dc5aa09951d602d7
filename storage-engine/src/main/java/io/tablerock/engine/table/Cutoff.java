package io.tablerock.engine.table;

import java.util.concurrent.atomic.AtomicLong;

/** Tells one read which rows have expired, and remembers the newest that it hid. Safe from any thread. */
public final class Cutoff {
    static final Cutoff NONE = new Cutoff(0);

    private final long expiredThrough;
    private final AtomicLong newestHidden = new AtomicLong();

    Cutoff(long expiredThrough) {
        this.expiredThrough = expiredThrough;
    }

    public boolean hides(long timestamp) {
        if (timestamp > expiredThrough) {
            return false;
        }
        if (timestamp > newestHidden.get()) {
            newestHidden.accumulateAndGet(timestamp, Math::max);
        }
        return true;
    }

    long newestHidden() {
        return newestHidden.get();
    }
}
