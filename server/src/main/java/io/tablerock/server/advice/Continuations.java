package io.tablerock.server.advice;

import java.util.function.LongSupplier;

/** How many tokens the queries of one shape were given, and how many came back. Safe from any thread. */
final class Continuations {
    private long unanswered;
    private long followed;

    synchronized void onGiven() {
        unanswered++;
    }

    synchronized void onFollowed() {
        if (unanswered > 0) {
            unanswered--;
            followed++;
        }
    }

    /** Says later how many of the tokens that are out now are out still. */
    synchronized LongSupplier watch() {
        long givenSoFar = unanswered + followed;
        return () -> Math.max(0, givenSoFar - followed());
    }

    private synchronized long followed() {
        return followed;
    }
}
