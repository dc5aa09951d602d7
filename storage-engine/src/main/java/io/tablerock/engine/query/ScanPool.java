package io.tablerock.engine.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.model.Page;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs page scans off the event loops. A scan gets one short slice of a thread and then goes to the back of the queue,
 * keeping its view, so a short query never waits for a long one to finish.
 */
final class ScanPool implements AutoCloseable {
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    private static final int QUEUED_SCANS_MAX = 4096;
    /** What waiting scans may hold in all. Past it, a scan that would wait answers with a short page instead. */
    private static final long HELD_BYTES_MAX = 32 << 20;

    private final Store store;
    private final PageLimits limits;
    private final ExecutorService threads =
            Workers.bounded("scan", Runtime.getRuntime().availableProcessors(), QUEUED_SCANS_MAX);
    private final AtomicLong heldBytes = new AtomicLong();

    ScanPool(Store store, PageLimits limits) {
        this.store = store;
        this.limits = limits;
    }

    /** Plans and scans on the pool. Throws {@link RejectedExecutionException} if too many scans are waiting. */
    <T, K> CompletableFuture<Page<T, K>> scan(Supplier<PageSource<T, K>> planner, int rowsMax) {
        if (rowsMax == 0) {
            // With a continuation, a client that follows them would never finish.
            return completedFuture(new Page<>(List.of(), null));
        }
        Job<T, K> job = new Job<>(planner, rowsMax);
        threads.execute(job);
        return job.result;
    }

    /** Scans under way end with their current slice. */
    @Override
    public void close() {
        threads.shutdown();
    }

    private final class Job<T, K> implements Runnable {
        private final Supplier<PageSource<T, K>> planner;
        private final int rowsMax;
        private final long deadlineNanos = System.nanoTime() + limits.time().toNanos();
        private final CompletableFuture<Page<T, K>> result = new CompletableFuture<>();
        private @Nullable View view;
        private @Nullable PageScan<T, K> scan;

        Job(Supplier<PageSource<T, K>> planner, int rowsMax) {
            this.planner = planner;
            this.rowsMax = rowsMax;
        }

        @Override
        public void run() {
            try {
                if (scan == null) {
                    view = store.view();
                    scan = new PageScan<>(view, planner.get(), rowsMax, limits.bytes());
                } else {
                    heldBytes.addAndGet(-scan.bytes());
                }
                long now = System.nanoTime();
                boolean complete = scan.advance(now + Math.min(SLICE_NANOS, deadlineNanos - now));
                if (complete || System.nanoTime() - deadlineNanos >= 0 || !requeue(scan.bytes())) {
                    closeView();
                    result.complete(scan.page());
                }
            } catch (RuntimeException failure) {
                closeView();
                result.completeExceptionally(failure);
            }
        }

        private boolean requeue(int bytes) {
            try {
                if (heldBytes.addAndGet(bytes) <= HELD_BYTES_MAX) {
                    threads.execute(this);
                    return true;
                }
            } catch (RejectedExecutionException fullOrClosed) {
                // The page so far is the answer, as when too much is held.
            }
            heldBytes.addAndGet(-bytes);
            return false;
        }

        private void closeView() {
            if (view != null) {
                view.close();
            }
        }
    }
}
