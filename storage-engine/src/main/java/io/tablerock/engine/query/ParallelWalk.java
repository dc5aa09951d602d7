package io.tablerock.engine.query;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.View;
import io.tablerock.protocol.model.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries a {@link RangeWalk} forward on several cores, through rows of which few match.
 *
 * <p>The ranges are cut into pieces, each filling a small page of its own from the same view. Pieces are handed out in
 * key order and absorbed in key order, so the page gets exactly the rows that one thread would have found. As soon as
 * the page is full, time is up or matches turn dense, all that has not been absorbed goes back to the walk.
 */
final class ParallelWalk {
    /** Cutting a piece costs two seeks, so pieces are large; but cores idle while the last one is finished. */
    private static final long PIECE_BYTES_MIN = 128 << 10;

    private static final long PIECE_BYTES_MAX = 2 << 20;

    /** What the matches of one piece may take. */
    private static final int PIECE_FOUND_BYTES_MAX = 256 << 10;

    private static final class Piece {
        final KeyRange range;
        final RangeWalk walk;
        final PageFill fill;
        boolean done;

        Piece(KeyRange range, RangeWalk walk, PageFill fill) {
            this.range = range;
            this.walk = walk;
            this.fill = fill;
        }
    }

    private final ScanThreads threads;
    private final View view;
    private final Supplier<Predicate<Row>> matchers;
    private final PageFill page;
    private final long deadlineNanos;
    private final CompletableFuture<Boolean> handedBack = new CompletableFuture<>();

    // All guarded by this.
    /** The walk's own ranges, less the pieces. */
    private final Deque<KeyRange> uncut;

    private final Deque<Piece> pieces = new ArrayDeque<>();
    private long bytesLeft;
    private int running;
    private boolean ending;

    /** Whether the first piece holds rows that the page has not taken, so that no later one may be absorbed. */
    private boolean hasGap;

    private @Nullable RuntimeException failure;

    ParallelWalk(
            ScanThreads threads,
            View view,
            RangeWalk walk,
            Supplier<Predicate<Row>> matchers,
            PageFill page,
            long deadlineNanos) {
        this.threads = threads;
        this.view = view;
        this.uncut = walk.rest();
        this.matchers = matchers;
        this.page = page;
        this.deadlineNanos = deadlineNanos;
    }

    /** Blocks briefly. The future completes once no other thread uses the view, the walk or the page. */
    CompletableFuture<?> start() {
        update(() ->
                bytesLeft = uncut.stream().mapToLong(view::approximateBytes).sum());
        return handedBack;
    }

    private void slice(Piece piece) {
        try {
            boolean ended = piece.walk.resume(piece.fill.slice(System.nanoTime() + ScanThreads.SLICE_NANOS));
            update(() -> {
                running--;
                piece.done = ended || piece.fill.isComplete();
                if (!piece.done && !ending) {
                    run(piece);
                }
            });
        } catch (RuntimeException thrown) {
            update(() -> {
                running--;
                throw thrown;
            });
        }
    }

    /** Makes a change, and then does whatever follows from it. */
    private void update(Runnable change) {
        synchronized (this) {
            try {
                change.run();
                absorb(piece -> piece.done);
                ending |= System.nanoTime() - deadlineNanos >= 0;
                int width = threads.width();
                while (!ending && running < width && pieces.size() < 4 * width && !uncut.isEmpty()) {
                    pieces.add(cut(width));
                    run(pieces.getLast());
                }
            } catch (RejectedExecutionException fullOrClosed) {
                ending = true;
            } catch (RuntimeException thrown) {
                ending = true;
                failure = thrown;
            }
            if (running > 0) {
                return;
            }
            absorb(piece -> true);
            pieces.descendingIterator().forEachRemaining(piece -> uncut.addFirst(piece.range));
        }
        if (failure == null) {
            handedBack.complete(true);
        } else {
            handedBack.completeExceptionally(failure);
        }
    }

    private void run(Piece piece) {
        threads.runPiece(() -> slice(piece));
        running++;
    }

    /** Takes the matches of the leading pieces that are at rest, up to the first row that is left over or unread. */
    private void absorb(Predicate<Piece> isAtRest) {
        while (!hasGap && !pieces.isEmpty() && isAtRest.test(pieces.getFirst())) {
            Piece piece = pieces.removeFirst();
            Optional<KeyRange> rest = page.absorb(piece.fill)
                    .map(leftOver -> piece.range.from(leftOver.keyArray()))
                    .or(() -> piece.walk.rest().stream().findFirst());
            rest.ifPresent(range -> pieces.addFirst(pieceOf(range)));
            hasGap = rest.isPresent();
            ending |= hasGap || page.isFull();
        }
    }

    /** Pieces shrink towards the end, so that the cores finish together. */
    private Piece cut(int width) {
        long bytesMax = Math.max(PIECE_BYTES_MIN, Math.min(PIECE_BYTES_MAX, bytesLeft / (2L * width)));
        KeyRange range = uncut.removeFirst();
        long bytes = view.approximateBytes(range);
        while (bytes > bytesMax) {
            Optional<byte[]> middle = view.splitPoint(range);
            if (middle.isEmpty()) {
                break;
            }
            uncut.addFirst(range.from(middle.get()));
            range = range.until(middle.get());
            bytes = view.approximateBytes(range);
        }
        bytesLeft -= bytes;
        return pieceOf(range);
    }

    private Piece pieceOf(KeyRange range) {
        return new Piece(
                range,
                new RangeWalk(view, List.of(range)),
                new PageFill(matchers.get(), Limits.PAGE_ROWS_MAX, PIECE_FOUND_BYTES_MAX));
    }
}
