package io.tablerock.cli.history;

import java.time.Instant;
import java.util.Map;

/**
 * What a client was told.
 *
 * @param status 200 for any success
 * @param written the Timestamp in the ETags of a transaction, if it left any entity
 * @param rows what a read returned
 */
record Answer(int status, Instant written, Map<String, Row> rows) {
    static final int OK = 200;

    record Row(Map<String, Integer> properties, Instant timestamp) {}

    static Answer of(int status) {
        return new Answer(status, null, Map.of());
    }

    static Answer written(Instant timestamp) {
        return new Answer(OK, timestamp, Map.of());
    }

    static Answer read(Map<String, Row> rows) {
        return new Answer(OK, null, rows);
    }
}
