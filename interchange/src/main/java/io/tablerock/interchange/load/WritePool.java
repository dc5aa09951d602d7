package io.tablerock.interchange.load;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs writes side by side, holding back whoever hands them in, until one fails or the pool is stopped. */
public final class WritePool implements AutoCloseable {
    /** Bounds the memory that large entities take while they are sent. */
    private static final int WEIGHT_MAX = 32 << 20;
    /** How long the writes under way have to be answered, once the pool is stopped. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final int width;
    private final ExecutorService threads;

    // All guarded by this.
    private int running;
    private long weight;
    private @Nullable String failure;
    private long stoppedAtNanos;

    public WritePool(int width) {
        this.width = width;
        threads = Executors.newFixedThreadPool(width, task -> {
            Thread thread = new Thread(task, "tablerock-writer");
            thread.setDaemon(true);
            return thread;
        });
    }

    /**
     * Waits for room, and then starts the write that {@code admitted} gives. Returns false instead if the pool has
     * stopped. A write that throws stops it.
     */
    public synchronized boolean run(int writeWeight, Supplier<Runnable> admitted) {
        while (failure == null && (running == width || (running > 0 && weight + writeWeight > WEIGHT_MAX))) {
            pause(0);
        }
        if (failure != null) {
            return false;
        }
        Runnable write = admitted.get();
        running++;
        weight += writeWeight;
        threads.execute(() -> complete(write, writeWeight));
        return true;
    }

    /** Starts no more writes. The first reason given is the one kept. */
    public synchronized void stop(String reason) {
        if (failure == null) {
            failure = reason;
            stoppedAtNanos = System.nanoTime();
            notifyAll();
        }
    }

    /** Waits for the writes under way, and returns why the pool stopped, or null if it has not. */
    public synchronized @Nullable String await() {
        while (running > 0) {
            long graceMillis =
                    GRACE.minusNanos(System.nanoTime() - stoppedAtNanos).toMillis();
            if (failure != null && graceMillis <= 0) {
                break;
            }
            pause(failure == null ? 0 : graceMillis);
        }
        return failure;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void complete(Runnable write, int writeWeight) {
        try {
            write.run();
        } catch (RuntimeException | Error thrown) {
            stop(requireNonNullElse(thrown.getMessage(), thrown.toString()));
        } finally {
            synchronized (this) {
                running--;
                weight -= writeWeight;
                notifyAll();
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The loops are in the callers.
    private void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException interrupted) {
            stop("interrupted");
        }
    }
}
