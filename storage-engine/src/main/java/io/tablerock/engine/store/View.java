package io.tablerock.engine.store;

import java.util.function.Predicate;

/** An unchanging picture of a {@link Store}. Usable from several threads, though not while it is being closed. */
public interface View extends AutoCloseable {
    /** Shows the visitor each row of the range in order, until it returns false. Blocks on the disk. */
    void scan(KeyRange range, Predicate<Row> visitor);

    /**
     * As {@link #scan}, but never blocks: returns false as soon as memory does not have what comes next, and may do so
     * without trying. The rows shown until then were right.
     */
    boolean scanMemory(KeyRange range, Predicate<Row> visitor);

    @Override
    void close();
}
