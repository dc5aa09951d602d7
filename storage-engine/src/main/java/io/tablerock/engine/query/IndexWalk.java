package io.tablerock.engine.query;

import io.tablerock.engine.plan.IndexSpan;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** A walk over the rows that indexes point to. The entries of several values are merged, so rows come in key order. */
final class IndexWalk implements Walk {
    /** More values than this are read whole and sorted, as a range is. */
    private static final int STREAMED_VALUES_MAX = 512;

    /** How much of the index the cursors of one walk read at a go, together. */
    private static final int CHUNK_BYTES = 16 << 10;

    /** Scanning this much of a table is quicker than finding that a range of an index has too many entries. */
    private static final long CHEAP_SCAN_BYTES_MAX = 256 << 10;

    private static final int FETCHED_ROWS_MAX = 32;

    private final View view;
    private final List<IndexSpan> spans;
    private final PriorityQueue<IndexCursor> cursors =
            new PriorityQueue<>(Comparator.comparing(IndexCursor::key, Arrays::compareUnsigned));

    /** Keys taken from the cursors that the page has yet to be offered. */
    private final Deque<byte[]> pending = new ArrayDeque<>();

    private IndexWalk(View view, List<IndexSpan> spans, List<IndexCursor> cursors) {
        this.view = view;
        this.spans = spans;
        cursors.stream().filter(IndexCursor::hasKey).forEach(this.cursors::add);
    }

    /** The way that leads to the fewest rows, as far as a look at each shows; or none, if a scan is better. Blocks. */
    static Optional<IndexWalk> choose(IndexCursor.Source source, List<List<IndexSpan>> ways) {
        IndexWalk sparsest = null;
        for (List<IndexSpan> way : ways) {
            IndexWalk walk = open(source, way).orElse(null);
            if (walk != null && walk.horizon().isEmpty() && walk.keysThrough(Optional.empty()) <= FETCHED_ROWS_MAX) {
                return Optional.of(walk);
            }
            if (walk != null && (sparsest == null || walk.isSparserThan(sparsest))) {
                sparsest = walk;
            }
        }
        return Optional.ofNullable(sparsest);
    }

    @Override
    public int heldBytes() {
        return Stream.concat(pending.stream(), readKeys())
                .mapToInt(Walk::heapBytesOf)
                .sum();
    }

    List<String> properties() {
        return spans.stream().map(span -> span.index().property()).distinct().toList();
    }

    @Override
    public boolean resume(PageFill page) {
        while (takeKeys()) {

            for (Optional<Versioned> found : view.get(List.copyOf(pending))) {
                byte[] key = pending.getFirst();
                if (!(found.isPresent()
                        ? page.test(new StoredRow(
                                key, found.get().version(), found.get().value()))
                        : page.pass(key))) {
                    return false;
                }
                pending.removeFirst();
            }
        }
        return true;
    }

    private static Optional<IndexWalk> open(IndexCursor.Source source, List<IndexSpan> way) {
        if (way.size() <= STREAMED_VALUES_MAX && way.stream().allMatch(IndexSpan::isOneValue)) {
            return Optional.of(new IndexWalk(
                    source.view(),
                    way,
                    way.stream()
                            .map(value -> IndexCursor.streaming(source, value, CHUNK_BYTES / way.size()))
                            .toList()));
        }
        if (source.plan().narrows() && IndexCursor.isSmall(source.view(), source.bounds(), CHEAP_SCAN_BYTES_MAX)) {
            return Optional.empty();
        }
        return IndexCursor.sorted(source, way).map(cursor -> new IndexWalk(source.view(), way, List.of(cursor)));
    }

    /** Over the stretch of the table for which both have read their entries. */
    private boolean isSparserThan(IndexWalk other) {
        Optional<byte[]> common =
                Stream.concat(horizon().stream(), other.horizon().stream()).min(Arrays::compareUnsigned);
        return keysThrough(common) < other.keysThrough(common);
    }

    private long keysThrough(Optional<byte[]> last) {
        return readKeys()
                .filter(key -> last.isEmpty() || Arrays.compareUnsigned(key, last.get()) <= 0)
                .count();
    }

    private Stream<byte[]> readKeys() {
        return cursors.stream().flatMap(IndexCursor::readKeys);
    }

    private Optional<byte[]> horizon() {
        return cursors.stream().flatMap(cursor -> cursor.horizon().stream()).min(Arrays::compareUnsigned);
    }

    /** False if no key is left. */
    private boolean takeKeys() {
        while (pending.size() < FETCHED_ROWS_MAX && !cursors.isEmpty()) {
            byte[] key = cursors.element().key();
            pending.add(key);
            // Two indexes can point to one row.
            while (!cursors.isEmpty() && Arrays.equals(cursors.element().key(), key)) {
                IndexCursor cursor = cursors.remove();
                cursor.advance();
                if (cursor.hasKey()) {
                    cursors.add(cursor);
                }
            }
        }
        return !pending.isEmpty();
    }
}
