package io.tablerock.mongodb;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Bounds the heap that rows take: those on their way from or to the cluster, and those that scans keep between reads. */
final class RowMemory {
    /** A small value and long keys, as the reply and then as a row. */
    static final int BYTES_PER_SMALL_ROW = 8 << 10;

    private final int capacity =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4);
    private final Semaphore room = new Semaphore(capacity, true);
    private final AtomicLong keptBytesLeft = new AtomicLong(Runtime.getRuntime().maxMemory() / 8);

    /** Waits for room, and then works. The work must not come back here. */
    <T> T using(long bytes, Supplier<T> work) {
        int held = (int) Math.min(capacity, bytes);
        if (held == 0) {
            return work.get();
        }
        room.acquireUninterruptibly(held);
        try {
            return work.get();
        } finally {
            room.release(held);
        }
    }

    boolean tryKeep(long bytes) {
        return keptBytesLeft.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
    }

    void release(long bytes) {
        keptBytesLeft.addAndGet(bytes);
    }
}
