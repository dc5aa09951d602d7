package io.tablerock.engine.table;

import io.tablerock.protocol.model.Failure;

/** What came of a transaction. */
public sealed interface WriteResult {
    /** Every write is durable, and the entities that remain have this Timestamp. */
    record Applied(long timestamp) implements WriteResult {}

    /** Nothing changed. */
    record Refused(Failure failure) implements WriteResult {}
}
