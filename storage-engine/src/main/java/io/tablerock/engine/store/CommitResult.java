package io.tablerock.engine.store;

import java.util.OptionalLong;

/** What came of a commit. */
public sealed interface CommitResult {
    CommitResult COMMITTED = new Committed();

    record Committed() implements CommitResult {}

    /** Nothing changed, because this mutation's condition did not hold for the version found. That version is durable. */
    record Rejected(int mutationIndex, OptionalLong foundVersion) implements CommitResult {}

    /** Nothing changed, because the store is overloaded, full or stopped. The same commit may succeed later. */
    record Unavailable(String reason) implements CommitResult {}

    /** The commit may or may not have landed, so it must not be replayed blindly. */
    record Unknown(Throwable cause) implements CommitResult {}
}
