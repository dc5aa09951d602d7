package io.tablerock.engine.query;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.table.Commits;
import io.tablerock.protocol.model.Page;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Fills pages, each from one view, without blocking its caller. Safe from any thread. */
final class Pager {
    private static final int LONG_SCAN_SLICES = 10;

    /** What waiting scans may hold in all. Past it, a scan that would wait answers with a short page instead. */
    private static final long HELD_BYTES_MAX = Runtime.getRuntime().maxMemory() / 8;

    /** With fewer rows to go, or many ranges to seek, cutting pieces would cost more than it saves. */
    private static final int PARALLEL_ROWS_MIN = 8000;

    private static final int PARALLEL_RANGES_MAX = 64;

    /** One can keep every core busy, and its page grows outside {@link #HELD_BYTES_MAX}. */
    private final Semaphore parallelWalks = new Semaphore(1);

    private final Store store;
    private final ScanThreads threads;
    private final AtomicLong heldBytes = new AtomicLong();

    Pager(Store store, ScanThreads threads) {
        this.store = store;
        this.threads = threads;
    }

    /**
     * Fails with {@link RejectedExecutionException} if too many scans are waiting.
     *
     * @param isSimple whether planning and a few rows are little enough work for the caller's thread. A short query
     *     whose rows are in memory is then answered at once, which saves more than the scan itself costs.
     */
    CompletableFuture<Scanned> fill(Supplier<PageSource> planner, int rowsMax, PageLimits limits, boolean isSimple) {
        if (rowsMax == 0) {
            // With a continuation, a client that follows them would never finish.
            return completedFuture(new Scanned(new Page<>(List.of(), null), 0, List.of()));
        }
        Job job = new Job(rowsMax, limits);
        job.attempt(() -> {
            if (isSimple) {
                job.beginInMemory(planner.get());
            } else {
                job.beginLater(planner);
            }
        });
        return job.result;
    }

    /** One page on its way. Each step runs after the one before, though on another thread. */
    private final class Job {
        private final int rowsMax;
        private final int bytesMax;
        private final long deadlineNanos;
        private final CompletableFuture<Scanned> result = new CompletableFuture<>();
        private final View view = store.view();
        private int slices;

        Job(int rowsMax, PageLimits limits) {
            this.rowsMax = rowsMax;
            this.bytesMax = limits.bytes();
            this.deadlineNanos = System.nanoTime() + limits.time().toNanos();
        }

        void attempt(Runnable step) {
            try {
                step.run();
            } catch (RuntimeException failure) {
                fail(failure);
            }
        }

        void beginInMemory(PageSource source) {
            if (source.indexWalk() == null) {
                RangeWalk walk = new RangeWalk(view, source.ranges());
                PageFill fill = newFill(source);
                if (walk.tryInMemory(fill.slice(System.nanoTime()))) {
                    if (walk.rest().isEmpty() || fill.isComplete()) {
                        finish(walk, fill);
                        return;
                    }
                    if (goOnLater(source, walk, fill)) {
                        return;
                    }
                }
            }
            beginLater(() -> source);
        }

        /** Waits empty-handed, and so whatever others hold. */
        void beginLater(Supplier<PageSource> planner) {
            threads.runShort(() -> attempt(() -> {
                PageSource source = planner.get();
                // One more row than fills the page tells where the next starts.
                CompletableFuture<?> prepared =
                        view.prepare(source.indexWalk() == null ? source.ranges() : List.of(), rowsMax + 1);
                Runnable begin = () -> attempt(() -> {
                    Commits.await(prepared);
                    begin(source);
                });
                if (prepared.isDone()) {
                    begin.run();
                } else {
                    var unused = prepared.whenComplete((done, failure) -> attempt(() -> threads.runShort(begin)));
                }
            }));
        }

        private void begin(PageSource source) {
            Optional<IndexWalk> throughIndex = source.indexWalk() == null
                    ? Optional.empty()
                    : source.indexWalk().apply(view);
            slice(
                    source,
                    throughIndex.isPresent() ? throughIndex.get() : new RangeWalk(view, source.ranges()),
                    newFill(source));
        }

        private PageFill newFill(PageSource source) {
            return new PageFill(source.matchers().get(), rowsMax, bytesMax);
        }

        private void slice(PageSource source, Walk walk, PageFill fill) {
            long now = System.nanoTime();
            boolean ended = walk.resume(fill.slice(now + Math.min(ScanThreads.SLICE_NANOS, deadlineNanos - now)));
            if (ended || fill.isComplete() || isOverdue() || !goOnLater(source, walk, fill)) {
                finish(walk, fill);
            }
        }

        /** False if too much is waiting already. */
        private boolean goOnLater(PageSource source, Walk walk, PageFill fill) {
            int bytes = fill.bytes() + walk.heldBytes();
            Runnable next = () -> {
                heldBytes.addAndGet(-bytes);
                attempt(() -> goOn(source, walk, fill));
            };
            try {
                if (heldBytes.addAndGet(bytes) <= HELD_BYTES_MAX) {
                    Executor queue = ++slices < LONG_SCAN_SLICES ? threads::runShort : threads::runLong;
                    queue.execute(next);
                    return true;
                }
            } catch (RejectedExecutionException fullOrClosed) {
                // The page so far is the answer, as when too much is held.
            }
            heldBytes.addAndGet(-bytes);
            return false;
        }

        private void goOn(PageSource source, Walk walk, PageFill fill) {
            if (walk instanceof RangeWalk ranges && isWorthSplitting(ranges, fill) && parallelWalks.tryAcquire()) {
                var unused = new ParallelWalk(threads, view, ranges, source.matchers(), fill, deadlineNanos)
                        .start()
                        .whenComplete((handedBack, failure) -> {
                            parallelWalks.release();
                            if (failure == null) {
                                attempt(() -> slice(source, walk, fill));
                            } else {
                                fail(failure);
                            }
                        });
            } else {
                slice(source, walk, fill);
            }
        }

        private boolean isWorthSplitting(RangeWalk walk, PageFill fill) {
            return fill.rowsToGo() >= PARALLEL_ROWS_MIN
                    && walk.rest().size() <= PARALLEL_RANGES_MAX
                    && !isOverdue()
                    && threads.width() > 1;
        }

        private boolean isOverdue() {
            return System.nanoTime() - deadlineNanos >= 0;
        }

        private void finish(Walk walk, PageFill fill) {
            view.close();
            result.complete(new Scanned(
                    fill.page(), fill.scannedRows(), walk instanceof IndexWalk index ? index.properties() : List.of()));
        }

        private void fail(Throwable failure) {
            view.close();
            result.completeExceptionally(failure);
        }
    }
}
