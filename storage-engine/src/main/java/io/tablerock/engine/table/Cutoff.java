package io.tablerock.engine.table;

import java.util.concurrent.atomic.AtomicLong;

/** Tells one read which rows have expired, and remembers the newest that it hid. Safe from any thread. */
public final class Cutoff {
    static final Cutoff NONE = new Cutoff(0, 0);

    private final long expiredThrough;
    private final AtomicLong newestHidden = new AtomicLong();

    private final long doubtfulThrough;
    private volatile boolean showedDoubtful;

    /** Rows after {@code expiredThrough} and up to {@code doubtfulThrough} may have expired by another server's clock. */
    Cutoff(long expiredThrough, long doubtfulThrough) {
        this.expiredThrough = expiredThrough;
        this.doubtfulThrough = doubtfulThrough;
    }

    public boolean hides(long timestamp) {
        if (timestamp > expiredThrough) {
            if (timestamp <= doubtfulThrough) {
                showedDoubtful = true;
            }
            return false;
        }
        if (timestamp > newestHidden.get()) {
            newestHidden.accumulateAndGet(timestamp, Math::max);
        }
        return true;
    }

    boolean showedDoubtful() {
        return showedDoubtful;
    }

    long newestHidden() {
        return newestHidden.get();
    }
}
