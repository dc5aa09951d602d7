package io.tablerock.server.transport;

import java.time.Duration;

/**
 * What the connections of one listener may take.
 *
 * @param requestBytes the size of each of five budgets: for what connections hold while they wait, for large bodies,
 *     for the work on light requests and on heavy ones, and for answers on their way to an event loop
 * @param responseBytes for large answers that clients have yet to read
 * @param tick how often connections are checked for having waited too long; always {@link #TICK}, except in tests
 */
public record TransportLimits(int loops, int connections, long requestBytes, long responseBytes, Duration tick) {
    public static final Duration TICK = Duration.ofSeconds(5);
}
