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
     * As {@link #get}, and as fresh, for a record that is often read and seldom changed. A shared store answers from
     * memory under a lease, and makes whoever changes the record wait that out. A record that is absent is
     * looked for every time.
     */
    default CompletableFuture<Optional<Versioned>> getLeased(byte[] key) {
        return get(key);
    }

    /**
     * The store as it is at one moment between now and the view's first read, until the view is closed. After an I/O
     * error, writing may resume only once the views from before it are closed, so never hold one while waiting for a
     * commit to succeed.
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

    /** Completes once every commit whose {@link Mutation.Premise} ceased to hold before this call has landed or never will. */
    default CompletableFuture<?> settle() {
        return CompletableFuture.completedFuture(true);
    }

    /** Whether other processes change the store too, so that what this one has seen may be out of date. */
    default boolean isShared() {
        return false;
    }

    /** Whether background work falls to this process for now. That saves effort only: two may think so at once. */
    default boolean isCaretaker() {
        return true;
    }

    /** At least every version that was committed by those who had the store before, deleted or not. */
    long versionFloor();

    /** The least version from {@code least} on that no other process may draw. */
    default long ownVersion(long least) {
        return least;
    }

    /** Whether the process that drew this version has ended, or has been silent for so long that it seems so. Blocks. */
    default boolean isOrphan(long version) {
        return version <= versionFloor();
    }

    Optional<Trouble> trouble();

    /** Quick enough to call for every scrape of the metrics. */
    StoreUsage usage();

    /** Blocks until accepted commits are done and open views are closed. Later calls fail; none crashes. */
    @Override
    void close();
}
