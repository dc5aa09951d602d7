package io.tablerock.engine.query;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.View;
import io.tablerock.protocol.model.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fills one page from one view, a slice of time at a go. Used by one thread at a time. */
final class PageScan<T, K> implements Predicate<Row> {
    /**
     * Once a page is full, how many more rows to look through for the next match. Finding none to the end spares the
     * client an empty last page; looking further could turn {@code $top=1} into a scan of the table.
     */
    private static final int LOOKAHEAD_ROWS_MAX = 1000;

    /** Reading the clock costs as much as testing a row, so it is read after this many bytes of rows. */
    private static final int BYTES_BETWEEN_CLOCK_READS = 16 << 10;

    private final PageSource<T, K> source;
    private final int rowsMax;
    private final int bytesMax;
    private final List<T> items = new ArrayList<>();

    private int rangeIndex;
    private int bytes;
    private int lookaheadRows;
    private int bytesSinceClockRead;
    private long sliceEndNanos;

    /** The row that the last slice stopped at without consuming it. */
    private byte @Nullable [] stopKey;

    private @Nullable K stopPosition;
    private boolean complete;

    PageScan(PageSource<T, K> source, int rowsMax, int bytesMax) {
        this.source = source;
        this.rowsMax = rowsMax;
        this.bytesMax = bytesMax;
    }

    /** Scans until the page is complete, which it returns, or until about {@code endNanos}. Always makes progress. */
    boolean advance(View view, long endNanos) {
        return advance(endNanos, range -> {
            view.scan(range, this);
            return true;
        });
    }

    /** The shortest first slice, which never blocks. If memory lacks a row, the scan is as it was before. */
    boolean beginInMemory(View view) {
        return advance(System.nanoTime(), range -> view.scanMemory(range, this));
    }

    private boolean advance(long endNanos, Predicate<KeyRange> scanner) {
        sliceEndNanos = endNanos;
        bytesSinceClockRead = 0;
        for (; rangeIndex < source.ranges().size(); rangeIndex++) {
            KeyRange range = source.ranges().get(rangeIndex);
            stopPosition = null;
            if (!scanner.test(stopKey == null ? range : range.from(stopKey))) {
                rewind();
                return false;
            }
            if (stopPosition != null) {
                return complete;
            }
        }
        return true;
    }

    private void rewind() {
        items.clear();
        rangeIndex = 0;
        bytes = 0;
        lookaheadRows = 0;
        stopKey = null;
        complete = false;
    }

    /** The stored size of the rows found so far. */
    int bytes() {
        return bytes;
    }

    /** The page as it stands. Complete or not, it is a correct answer. */
    Page<T, K> page() {
        return new Page<>(items, stopPosition);
    }

    @Override
    public boolean test(Row row) {
        int rowBytes = row.keyLength() + row.valueLength();
        if (bytesSinceClockRead >= BYTES_BETWEEN_CLOCK_READS) {
            bytesSinceClockRead = 0;
            if (System.nanoTime() - sliceEndNanos >= 0) {
                return stopAt(row);
            }
        }
        bytesSinceClockRead += rowBytes;
        boolean matches = source.matcher().test(row);
        if (items.size() >= rowsMax || bytes >= bytesMax) {
            complete = matches || ++lookaheadRows > LOOKAHEAD_ROWS_MAX;
            return !complete || stopAt(row);
        }
        if (matches) {
            items.add(source.item().apply(row));
            bytes += rowBytes;
        }
        return true;
    }

    private boolean stopAt(Row row) {
        stopKey = row.copyOfKey();
        stopPosition = source.position().apply(row);
        return false;
    }
}
