package io.tablerock.engine.codec;

/**
 * When the rows of a table expire. Both figures are ticks.
 *
 * @param timeToLive counted from a row's Timestamp; 0 for never
 * @param expiredThrough the greatest Timestamp that had expired under earlier settings, and so stays expired
 */
public record Expiry(long timeToLive, long expiredThrough) {
    public static final Expiry NONE = new Expiry(0, 0);

    public boolean isNone() {
        return timeToLive == 0 && expiredThrough == 0;
    }

    /** Rows with this Timestamp or an earlier one have expired by {@code now}. */
    public long cutoffAt(long now) {
        return timeToLive == 0 ? expiredThrough : Math.max(expiredThrough, now - timeToLive);
    }
}
