package io.tablerock.server.transport;

import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the heap of the answers that other threads have rendered and the event loops have yet to take. A loop that is
 * busy with a burst of requests would otherwise let their answers pile up. Safe from any thread.
 */
final class Handover {
    /** Up to this, the memory that its request has borrowed is bound enough. */
    private static final int SMALL_BYTES_MAX = 2 << 10;

    private final long capacity;
    private final AtomicLong queuedBytes = new AtomicLong();

    Handover(long capacity) {
        this.capacity = capacity;
    }

    /**
     * Has {@code loop} run a step that holds this much until then. If too much is queued, a caller that is no event loop
     * waits for its step, and so renders nothing more. To wait before queueing would keep answers from loops that are idle.
     */
    void pass(int bytes, Executor loop, Runnable step) {
        if (bytes <= SMALL_BYTES_MAX || Thread.currentThread() instanceof FastThreadLocalThread) {
            loop.execute(step);
            return;
        }
        boolean isTooMuch = queuedBytes.addAndGet(bytes) > capacity;
        Semaphore done = new Semaphore(0);
        loop.execute(() -> {
            try {
                step.run();
            } finally {
                queuedBytes.addAndGet(-bytes);
                done.release();
            }
        });
        if (isTooMuch) {
            done.acquireUninterruptibly();
        }
    }
}
