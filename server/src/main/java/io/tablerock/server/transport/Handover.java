package io.tablerock.server.transport;

import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;

/**
 * Bounds the heap of the answers that other threads have rendered and the event loops have yet to take. A loop that is
 * busy with a burst of requests would otherwise let their answers pile up. Safe from any thread.
 */
final class Handover {
    /** Up to this, the memory that its request has borrowed is bound enough. */
    private static final int SMALL_BYTES_MAX = 2 << 10;

    private final int capacity;
    private final Semaphore room;

    Handover(long bytes) {
        capacity = (int) Math.min(Integer.MAX_VALUE, bytes);
        room = new Semaphore(capacity);
    }

    /** Has {@code loop} run a step that holds this much until then. Waits for room, unless called on an event loop. */
    void pass(int bytes, Executor loop, Runnable step) {
        if (bytes <= SMALL_BYTES_MAX || Thread.currentThread() instanceof FastThreadLocalThread) {
            loop.execute(step);
            return;
        }
        int held = Math.min(capacity, bytes);
        room.acquireUninterruptibly(held);
        try {
            loop.execute(() -> {
                room.release(held);
                step.run();
            });
        } catch (RejectedExecutionException stopped) {
            room.release(held);
            throw stopped;
        }
    }
}
