package io.tablerock.cli.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** What a client asked of one table. All of its entities are in one partition, so that any can share a batch. */
sealed interface Call {
    record CreateTable() implements Call {}

    record DeleteTable() implements Call {}

    record Get(String row) implements Call {}

    record Query() implements Call {}

    /** A lone write, or a batch. */
    record Transaction(List<Write> writes) implements Call {}

    enum Action {
        INSERT,
        UPSERT_MERGE,
        UPSERT_REPLACE,
        MERGE,
        REPLACE,
        DELETE
    }

    /** {@code ifMatch} is the Timestamp that the entity must have, or null for any. */
    record Write(Action action, String row, Map<String, Integer> properties, Instant ifMatch) {}
}
