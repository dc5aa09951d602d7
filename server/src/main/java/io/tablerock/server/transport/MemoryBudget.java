package io.tablerock.server.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A number of bytes that connections borrow and return. A loan larger than the whole is made when nothing else is out. */
final class MemoryBudget {
    /** Smaller loans are not counted: they are the common case, and the limit on connections bounds them. */
    private static final int FREE_BYTES_MAX = 8 << 10;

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

    /** Borrows now, which it returns, or else runs {@code onGranted} on some thread once it has, in order of asking. */
    boolean borrowOrWait(int bytes, Runnable onGranted) {
        if (bytes <= FREE_BYTES_MAX) {
            return true;
        }
        synchronized (this) {
            return (waiters.isEmpty() && take(bytes)) || !waiters.add(new Waiter(bytes, onGranted));
        }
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
