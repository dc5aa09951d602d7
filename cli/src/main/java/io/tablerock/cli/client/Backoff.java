package io.tablerock.cli.client;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The growing, jittered waits between the attempts at one request. Its patience runs from the first failure. */
final class Backoff {
    private static final long WAIT_MILLIS_MIN = 25;
    private static final long WAIT_MILLIS_MAX = 3_000;

    private final Duration patience;
    private @Nullable Long firstFailureNanos;
    private long waitMillis = WAIT_MILLIS_MIN;

    Backoff(Duration patience) {
        this.patience = patience;
    }

    /** Waits, and says whether to try again. */
    boolean pause() {
        long now = System.nanoTime();
        firstFailureNanos = requireNonNullElse(firstFailureNanos, now);
        if (now - firstFailureNanos >= patience.toNanos()) {
            return false;
        }
        long millis = waitMillis + ThreadLocalRandom.current().nextLong(waitMillis);

        waitMillis = Math.min(2 * waitMillis, WAIT_MILLIS_MAX);
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
