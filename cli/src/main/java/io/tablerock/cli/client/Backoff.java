package io.tablerock.cli.client;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The growing, jittered waits between the attempts at one request. */
final class Backoff {
    private static final long WAIT_MILLIS_MIN = 25;
    private static final long WAIT_MILLIS_MAX = 3_000;

    private long remainingMillis;
    private long waitMillis = WAIT_MILLIS_MIN;

    Backoff(Duration patience) {
        remainingMillis = patience.toMillis();
    }

    /** Waits, and says whether to try again. */
    boolean pause() {
        if (remainingMillis <= 0) {
            return false;
        }
        long millis = waitMillis + ThreadLocalRandom.current().nextLong(waitMillis);
        remainingMillis -= millis;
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
