package io.tablerock.engine.query;

import io.tablerock.engine.store.Workers;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * The threads on which pages are filled. A scan gets one short slice of a thread and then goes to the back of a queue,
 * so a short query never waits for a long one to finish. Long scans get every core while nothing else is asked of the
 * engine, and otherwise half of them, which leaves the rest to point requests.
 */
final class ScanThreads implements AutoCloseable {
    static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

    /** What one thread may need to fill and render a page of large entities. */
    private static final long HEAP_BYTES_PER_THREAD = 40 << 20;

    private static final int REMOTE_THREADS_PER_CORE = 8;
    private static final int QUEUED_SLICES_MAX = 4096;

    /** A lighter load than a request in this time is served promptly even with every core scanning. */
    private static final long IDLE_NANOS_PER_REQUEST = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long LOAD_WINDOW_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final int cores;
    private final ExecutorService shortScans;
    private final ExecutorService longScans;
    private final ExecutorService allCores;
    private final LongAdder requests = new LongAdder();

    /** Guarded by this, like {@link #idle}. */
    private long windowStartNanos = System.nanoTime();

    private boolean idle = true;

    /** {@code isRemote} scans mostly wait for a network, so more of them run at once, and none is split among cores. */
    ScanThreads(int cores, boolean isRemote) {
        int wanted = isRemote ? REMOTE_THREADS_PER_CORE * cores : cores;
        int threads = (int) Math.max(1, Math.min(wanted, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD));
        this.cores = isRemote ? 1 : cores;
        this.shortScans = Workers.bounded("scan", threads, QUEUED_SLICES_MAX);
        this.longScans = Workers.bounded("long-scan", Math.max(1, threads / 2), QUEUED_SLICES_MAX);
        this.allCores = Workers.bounded("parallel-scan", cores, QUEUED_SLICES_MAX);
    }

    /** Counts a request, of any kind, as load. */
    void onRequest() {
        requests.increment();
    }

    /** How many threads one long scan may have at the moment. */
    synchronized int width() {
        long now = System.nanoTime();
        if (now - windowStartNanos >= LOAD_WINDOW_NANOS) {
            idle = requests.sumThenReset() * IDLE_NANOS_PER_REQUEST <= now - windowStartNanos;
            windowStartNanos = now;
        }
        return idle ? cores : 1;
    }

    /** Like the others, throws {@link RejectedExecutionException} if too many wait. */
    void runShort(Runnable slice) {
        shortScans.execute(slice);
    }

    /** For a slice that may end a page, which its thread then renders. */
    void runLong(Runnable slice) {
        longScans.execute(slice);
    }

    /** For a slice that holds little. */
    void runPiece(Runnable slice) {
        (width() > 1 ? allCores : longScans).execute(slice);
    }

    /** Scans under way end with their current slice. */
    @Override
    public void close() {
        Stream.of(shortScans, longScans, allCores).forEach(ExecutorService::shutdown);
    }
}
