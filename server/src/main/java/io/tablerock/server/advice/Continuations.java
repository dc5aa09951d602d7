package io.tablerock.server.advice;

import java.util.function.LongSupplier;

/** How often one token was given out, and how often it came back. Safe from any thread. */
final class Continuations {
    private long unanswered;
    private long followed;

    synchronized void onGiven() {
        unanswered++;
    }

    /** Returns whether none is out any more. */
    synchronized boolean onFollowed() {
        if (unanswered > 0) {
            unanswered--;
            followed++;
        }
        return unanswered == 0;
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
