package io.tablerock.protocol.model;

/** A condition that the entity exists, with a Timestamp between these two, inclusive. */
public record IfMatch(long earliest, long latest) {
    public static final IfMatch ANY = new IfMatch(0, Long.MAX_VALUE);
    /** What a well-formed ETag that this service never issued asks for. */
    public static final IfMatch NEVER = exactly(-1);

    public static IfMatch exactly(long timestamp) {
        return new IfMatch(timestamp, timestamp);
    }

    public boolean matches(long timestamp) {
        return timestamp >= earliest && timestamp <= latest;
    }
}
