package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rocksdb.WriteBatch;

/** Where a {@link RocksStore} keeps its database, and what becomes of a write there. Safe from any thread. */
interface Volume extends AutoCloseable {
    /** The database of the moment, with its gate entered: the caller must leave it. Throws once the volume is closed. */
    Database enter();

    /**
     * Writes a group of commits durably, to a database that has been entered. Yields what becomes of them all, which is
     * never a rejection.
     */
    CommitResult write(Database database, WriteBatch batch, long versionMax);

    /** At least every version that was written before the volume was opened. */
    long openingVersionFloor();

    /** Counts the room for more data. */
    Headroom headroom();

    /** Says that data is about to be deleted while there is no headroom, which takes some room at first. */
    void makeRoom();

    long freeBytes();

    long writeFailures();

    @Override
    void close();

    /** Learns whether a failure outside a commit has stopped the database, so that health need not wait for a write. */
    default void probe(Database database) {
        try (WriteBatch nothing = new WriteBatch()) {
            var unused = write(database, nothing, 0);
        }
    }

    default <T extends @Nullable Object> T using(Function<Database, T> work) {
        Database database = enter();
        try {
            return work.apply(database);
        } finally {
            database.gate.leave();
        }
    }
}
