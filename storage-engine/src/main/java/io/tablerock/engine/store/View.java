package io.tablerock.engine.store;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** An unchanging picture of a {@link Store}. Usable from several threads, though not while it is being closed. */
public interface View extends AutoCloseable {
    /**
     * Promises, before the first read, that every read will lie between the first and the last of these ranges, and
     * says that about {@code rows} are wanted from their start. A store that is far away can then do its waiting before
     * the future completes, rather than on the reader's thread. No ranges promise nothing.
     */
    default CompletableFuture<?> prepare(List<KeyRange> ranges, int rows) {
        return CompletableFuture.completedFuture(true);
    }

    /** The values of these keys, in their order; or, if they are large, of only the first one or more. Blocks on the disk. */
    List<Optional<Versioned>> get(List<byte[]> keys);

    default Optional<Versioned> get(byte[] key) {
        return get(List.of(key)).get(0);
    }

    /** Shows the visitor each row of the range in order, until it returns false. Blocks on the disk. */
    void scan(KeyRange range, Predicate<Row> visitor);

    /** As {@link #scan}, for a pass over much data that should not push what queries need out of memory. */
    void scanUncached(KeyRange range, Predicate<Row> visitor);

    /**
     * As {@link #scan}, but never blocks: returns false as soon as memory does not have what comes next, and may do so
     * without trying. The rows shown until then were right.
     */
    boolean scanMemory(KeyRange range, Predicate<Row> visitor);

    /** Roughly what the range takes on disk now, deleted rows included until they are compacted away. May block. */
    long approximateBytes(KeyRange range);

    /** A key with rows of the range both before it and at or after it, if the store can find one quickly. Blocks. */
    Optional<byte[]> splitPoint(KeyRange range);

    @Override
    void close();
}
