package io.tablerock.server.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A number of bytes that connections borrow and return. A loan larger than the whole is made when nothing else is out. */
final class MemoryBudget {
    /** Smaller loans are not counted: they are the common case, and the limit on connections bounds them. */
    static final int FREE_BYTES_MAX = 8 << 10;

    private record Waiter(int bytes, Runnable onGranted) {}

    private final long capacity;
    /** Guarded by this, like {@link #lent}. */
    private final Queue<Waiter> waiters = new ArrayDeque<>();

    private long lent;

    MemoryBudget(long capacity) {
        this.capacity = capacity;
    }

    boolean tryBorrow(int bytes) {
        return bytes <= FREE_BYTES_MAX || take(bytes);
    }

    /** Runs {@code onGranted} once the loan is made: now, or later on some thread, in order of asking. */
    void borrow(int bytes, Runnable onGranted) {
        synchronized (this) {
            if (!waiters.isEmpty() || !tryBorrow(bytes)) {
                waiters.add(new Waiter(bytes, onGranted));
                return;
            }
        }
        onGranted.run();
    }

    void giveBack(int bytes) {
        if (bytes <= FREE_BYTES_MAX) {
            return;
        }
        List<Waiter> granted = new ArrayList<>();
        synchronized (this) {
            lent -= bytes;
            while (!waiters.isEmpty() && take(waiters.element().bytes)) {
                granted.add(waiters.remove());
            }
        }
        granted.forEach(waiter -> waiter.onGranted.run());
    }

    private synchronized boolean take(int bytes) {
        boolean fits = lent == 0 || lent + bytes <= capacity;
        lent += fits ? bytes : 0;
        return fits;
    }
}
