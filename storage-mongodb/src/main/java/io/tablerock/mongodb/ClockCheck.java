package io.tablerock.mongodb;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds this server's clock against MongoDB's, since one that runs ahead would expire rows for every server. Between
 * heartbeats MongoDB's is carried forward by the timer, so a jump shows at once. Safe from any thread.
 */
final class ClockCheck {
    private static final Duration SKEW_MAX = Duration.ofSeconds(5);
    private static final String SKEWED = "The clocks of this server and MongoDB differ by more than "
            + SKEW_MAX.toSeconds() + " seconds. Set them right, and restart the server.";

    /** What MongoDB's clock showed at some moment between two of the timer's. */
    private record Reading(long millis, long sentNanos, long answeredNanos) {}

    private final InstantSource wallClock;

    /** The engine's time never falls, so setting a fast clock back does not mend it. */
    private final AtomicLong furthestMillis = new AtomicLong();

    private volatile @Nullable Reading latest;

    ClockCheck(InstantSource wallClock) {
        this.wallClock = wallClock;
    }

    /** Takes the time that MongoDB has just answered with. */
    void learn(long millis, long sentNanos) {
        latest = new Reading(millis, sentNanos, System.nanoTime());
    }

    /** A slow answer or a pause of this thread is never taken for skew. */
    Optional<String> trouble() {
        Reading reading = latest;
        if (reading == null) {
            return Optional.empty();
        }
        long theirsAtLeast = reading.millis + millisSince(reading.answeredNanos);
        long ours = wallClock.millis();
        long furthest = furthestMillis.accumulateAndGet(ours, Math::max);
        long theirsAtMost = reading.millis + millisSince(reading.sentNanos);
        return Math.max(furthest - theirsAtMost, theirsAtLeast - ours) > SKEW_MAX.toMillis()
                ? Optional.of(SKEWED)
                : Optional.empty();
    }

    private static long millisSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
    }
}
