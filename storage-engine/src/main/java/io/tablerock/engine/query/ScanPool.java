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
 * Runs page scans off the event loops. A scan gets one short slice of a thread and then goes to the back of a queue,
 * keeping its view, so a short query never waits for a long one to finish. Scans that turn out long move to a pool with
 * half of the cores, which leaves the others to point requests.
 */
final class ScanPool implements AutoCloseable {
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    /** What one thread may need to fill and render a page of large entities. */
    private static final long HEAP_BYTES_PER_THREAD = 40 << 20;

    private static final int THREADS = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD));
    private static final int LONG_SCAN_SLICES = 10;
    private static final int QUEUED_SCANS_MAX = 4096;
    /** What waiting scans may hold in all. Past it, a scan that would wait answers with a short page instead. */
    private static final long HELD_BYTES_MAX = Runtime.getRuntime().maxMemory() / 8;

    private final Store store;
    private final PageLimits limits;
    private final ExecutorService threads = Workers.bounded("scan", THREADS, QUEUED_SCANS_MAX);
    private final ExecutorService longScanThreads =
            Workers.bounded("long-scan", Math.max(1, THREADS / 2), QUEUED_SCANS_MAX);
    private final AtomicLong heldBytes = new AtomicLong();

    ScanPool(Store store, PageLimits limits) {
        this.store = store;
        this.limits = limits;
    }

    /**
     * Fails with {@link RejectedExecutionException} if too many scans are waiting.
     *
     * @param isSimple whether planning and a few rows are little enough work for the caller's thread. A short query
     *     whose rows are in memory is then answered at once, which saves more than the scan itself costs.
     */
    <T, K> CompletableFuture<Page<T, K>> scan(Supplier<PageSource<T, K>> planner, int rowsMax, boolean isSimple) {
        if (rowsMax == 0) {
            // With a continuation, a client that follows them would never finish.
            return completedFuture(new Page<>(List.of(), null));
        }
        Job<T, K> job = new Job<>(planner, rowsMax);
        job.attempt(() -> job.begin(isSimple));
        return job.result;
    }

    /** Scans under way end with their current slice. */
    @Override
    public void close() {
        threads.shutdown();
        longScanThreads.shutdown();
    }

    private final class Job<T, K> {
        private final Supplier<PageSource<T, K>> planner;
        private final int rowsMax;
        private final long deadlineNanos = System.nanoTime() + limits.time().toNanos();
        private final CompletableFuture<Page<T, K>> result = new CompletableFuture<>();
        private final View view = store.view();
        private @Nullable PageScan<T, K> scan;
        private int slices;

        Job(Supplier<PageSource<T, K>> planner, int rowsMax) {
            this.planner = planner;
            this.rowsMax = rowsMax;
        }

        void begin(boolean isSimple) {
            if (isSimple && scan().beginInMemory(view)) {
                finish();
            } else if (scan == null || !requeue(scan.bytes())) {
                scan = null; // It waits empty-handed, and starts again.
                threads.execute(() -> attempt(this::slice));
            }
        }

        void attempt(Runnable step) {
            try {
                step.run();
            } catch (RuntimeException failure) {
                view.close();
                result.completeExceptionally(failure);
            }
        }

        private void slice() {
            long now = System.nanoTime();
            boolean complete = scan().advance(view, now + Math.min(SLICE_NANOS, deadlineNanos - now));
            if (complete || System.nanoTime() - deadlineNanos >= 0 || !requeue(scan().bytes())) {
                finish();
            }
        }

        private boolean requeue(int bytes) {
            try {
                if (heldBytes.addAndGet(bytes) <= HELD_BYTES_MAX) {
                    (++slices < LONG_SCAN_SLICES ? threads : longScanThreads).execute(() -> {
                        heldBytes.addAndGet(-bytes);
                        attempt(this::slice);
                    });
                    return true;
                }
            } catch (RejectedExecutionException fullOrClosed) {
                // The page so far is the answer, as when too much is held.
            }
            heldBytes.addAndGet(-bytes);
            return false;
        }

        private void finish() {
            view.close();
            result.complete(scan().page());
        }

        private PageScan<T, K> scan() {
            if (scan == null) {
                scan = new PageScan<>(planner.get(), rowsMax, limits.bytes());
            }
            return scan;
        }
    }
}
