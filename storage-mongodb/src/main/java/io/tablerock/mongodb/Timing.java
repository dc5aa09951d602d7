package io.tablerock.mongodb;

import java.time.Duration;

/**
 * The waits by which servers keep out of each other's way. All servers of one cluster must have the same.
 *
 * @param lease how long a leased record may be answered from memory, and so how long a change to one waits
 * @param fenceSeconds how long after a server's last heartbeat the shards still take its writes
 * @param presumedDead the silence after which a server's slot and unfinished loads are taken from it
 */
record Timing(Duration lease, int fenceSeconds, Duration presumedDead) {
    static final Timing DEFAULT = new Timing(Duration.ofMillis(500), 4, Duration.ofMinutes(1));
}
