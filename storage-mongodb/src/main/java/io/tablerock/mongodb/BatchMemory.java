package io.tablerock.mongodb;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Bounds the heap that the rows of all scans take: those on their way from the cluster, and those kept between reads. */
final class BatchMemory {
    /** A small value and long keys, as the reply and then as a row. */
    private static final int ARRIVING_BYTES_PER_ROW = 8 << 10;

    private final Semaphore arrivingRows = new Semaphore(
            (int) Math.max(Finder.ROWS_MAX, Runtime.getRuntime().maxMemory() / 4 / ARRIVING_BYTES_PER_ROW), true);

    private final AtomicLong keptBytesLeft = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

    /** Waits for room, and then fetches. */
    <T> T fetching(int rows, Supplier<T> fetch) {
        arrivingRows.acquireUninterruptibly(rows);
        try {
            return fetch.get();
        } finally {
            arrivingRows.release(rows);
        }
    }

    /** As {@link #fetching}, for one large value. */
    <T> T fetchingValue(int bytes, Supplier<T> fetch) {
        return fetching(Math.min(Finder.ROWS_MAX, 2 * bytes / ARRIVING_BYTES_PER_ROW), fetch);
    }

    boolean tryKeep(long bytes) {
        return keptBytesLeft.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
    }

    void release(long bytes) {
        keptBytesLeft.addAndGet(bytes);
    }
}
