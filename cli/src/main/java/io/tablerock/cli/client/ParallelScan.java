package io.tablerock.cli.client;

import io.tablerock.interchange.format.QueryPage;
import io.tablerock.protocol.model.EntityKey;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reads a query's entities over several connections. It starts as one range. After each page, a reader that sees room
 * for more hands the upper part of its range to a new one, so the work spreads wherever the keys turn out to be.
 */
public final class ParallelScan {
    /** Takes the pages of one range of keys, in order, from one thread. */
    public interface Lane {
        /** Returns false to end the whole scan early. */
        boolean accept(QueryPage page);

        /** The lane for the keys that come directly after this lane's. */
        default Lane fork() {
            return this;
        }

        default void end() {}
    }

    /** After this many pages of one partition, it is worth splitting by RowKey. */
    private static final int LARGE_PARTITION_PAGES = 4;
    /** Guesses that may find nothing, beyond one for every few pages read. */
    private static final int EMPTY_RANGES_MAX = 64;

    private final TableClient table;
    private final Query query;
    private final int width;
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    private final AtomicInteger readers = new AtomicInteger(1);
    private final AtomicLong pages = new AtomicLong();
    private final AtomicLong emptyRanges = new AtomicLong();

    private ParallelScan(TableClient table, Query query, int width) {
        this.table = table;
        this.query = query;
        this.width = width;
    }

    /**
     * Returns false if a lane ended the scan. Throws the first failure of any reader, and the others stop soon after.
     * The query must select the keys.
     */
    public static boolean run(TableClient table, Query query, int width, Lane lane) {
        ParallelScan scan = new ParallelScan(table, query, width);
        scan.start(KeyRange.ALL, lane);
        try {
            return scan.outcome.join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }

    private void start(KeyRange range, Lane lane) {
        Thread reader = new Thread(() -> new Reader(range, lane).read(), "tablerock-reader");
        reader.setDaemon(true);
        reader.setUncaughtExceptionHandler((unused, failure) -> outcome.completeExceptionally(failure));
        reader.start();
    }

    private boolean reserveReader() {
        return emptyRanges.get() < EMPTY_RANGES_MAX + pages.get() / 4
                && readers.getAndUpdate(count -> Math.min(count + 1, width)) < width;
    }

    private final class Reader {
        private final Lane lane;
        private KeyRange range;
        private int pagesOfOnePartition;

        Reader(KeyRange range, Lane lane) {
            this.range = range;
            this.lane = lane;
        }

        void read() {
            // A continuation is a key, so it still holds once the range has been narrowed.
            Map<String, String> continuation = Map.of();
            boolean empty = true;
            do {
                TableClient.Slice slice = table.read(query.and(range.comparisons()), Long.MAX_VALUE, continuation);
                continuation = slice.continuation();
                if (slice.page().count() > 0) {
                    empty = false;
                    pages.incrementAndGet();
                    if (!continuation.isEmpty()) {
                        share(slice.page().firstKey(), slice.page().lastKey());
                    }
                    if (outcome.isDone() || !lane.accept(slice.page())) {
                        outcome.complete(false);
                    }
                }
            } while (!continuation.isEmpty() && !outcome.isDone());
            if (!outcome.isDone()) {
                lane.end();
                emptyRanges.addAndGet(empty ? 1 : 0);
                if (readers.decrementAndGet() == 0) {
                    outcome.complete(true);
                }
            }
        }

        private void share(EntityKey first, EntityKey last) {
            pagesOfOnePartition = first.partitionKey().equals(last.partitionKey()) ? pagesOfOnePartition + 1 : 0;
            for (int forks = 1; forks < width; forks++) {
                KeyRange.Split split = range.partition() == null && pagesOfOnePartition >= LARGE_PARTITION_PAGES
                        ? range.isolate(last.partitionKey())
                        : range.bisect(first, last);
                if (split == null || !reserveReader()) {
                    return;
                }
                range = split.lower();
                start(split.upper(), lane.fork());
            }
        }
    }
}
