package io.tablerock.engine.store;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A durable map of keys to versioned values, in bytewise key order. Every method is safe from any thread, and none
 * blocks unless it says so. Readers never see a write that a crash could still undo.
 *
 * <p>A key is {@code group 0x00 rest}. The group holds no zero byte and does not begin with 0xFF; it is the unit of
 * placement, so a store that spreads its data keeps each group together. Arrays handed in or out are never modified.
 */
public interface Store extends AutoCloseable {
    /** The latest committed value. The future is already complete if the value was in memory. */
    CompletableFuture<Optional<Versioned>> get(byte[] key);

    /**
     * The store as it is now, until the view is closed. After an I/O error, writing may resume only once the views from
     * before it are closed, so never hold one while waiting for a commit to succeed.
     */
    View view();

    /**
     * Applies all mutations or none; durable once it yields {@link CommitResult.Committed}. The keys must be distinct.
     * If a {@link Mutation.Derive} throws, nothing is applied and the future fails with that exception.
     */
    CompletableFuture<CommitResult> commit(List<Mutation> mutations, Purpose purpose);

    default CompletableFuture<CommitResult> commit(List<Mutation> mutations) {
        return commit(mutations, Purpose.ADD);
    }

    /**
     * Deletes a range that nobody writes any more, and gives back its space. Blocks, perhaps for minutes. Open views
     * keep their rows. The deletion is durable once a later commit is.
     */
    void purge(KeyRange range);

    /** At least every version that was committed before this store was opened, deleted or not. */
    long versionFloor();

    /** Why the store refuses new data at the moment, if it does. */
    Optional<String> trouble();

    /** Quick enough to call for every scrape of the metrics. */
    StoreUsage usage();

    /** Blocks until accepted commits are done and open views are closed. Later calls fail; none crashes. */
    @Override
    void close();
}
