package io.tablerock.engine.query;

import io.tablerock.engine.store.Row;
import io.tablerock.protocol.model.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers one page from the rows that it is offered, a slice of time at a go. Used by one thread at a time. */
final class PageFill implements Predicate<Row> {
    /**
     * Once a page is full, how many more rows to look through for the next match. Finding none to the end spares the
     * client an empty last page; looking further could turn {@code $top=1} into a scan of the table.
     */
    private static final int LOOKAHEAD_ROWS_MAX = 1000;

    /** Reading the clock costs as much as testing a row, so it is read after this many bytes of rows. */
    private static final int BYTES_BETWEEN_CLOCK_READS = 16 << 10;

    /** Stands in for the key of a row, which many filters never fetch. */
    private static final int BYTES_PER_ROW = 32;

    private final Predicate<Row> matcher;
    private final int rowsMax;
    private final int bytesMax;
    private final List<StoredRow> rows = new ArrayList<>();
    private int bytes;
    private long scannedRows;
    private int lookaheadRows;
    private int bytesSinceClockRead;
    private long sliceEndNanos;
    private byte @Nullable [] stopKey;
    private boolean complete;

    PageFill(Predicate<Row> matcher, int rowsMax, int bytesMax) {
        this.matcher = matcher;
        this.rowsMax = rowsMax;
        this.bytesMax = bytesMax;
    }

    /** From now it takes rows until about {@code endNanos}, and at least one. */
    PageFill slice(long endNanos) {
        sliceEndNanos = endNanos;
        bytesSinceClockRead = 0;
        stopKey = null;
        return this;
    }

    @Override
    public boolean test(Row row) {
        if (isOutOfTime()) {
            return stopAt(row.copyOfKey());
        }
        bytesSinceClockRead += BYTES_PER_ROW + row.valueLength();
        boolean matches = matcher.test(row);
        if (isFull() && (matches || ++lookaheadRows > LOOKAHEAD_ROWS_MAX)) {
            complete = true;
            return stopAt(row.copyOfKey());
        }
        scannedRows++;
        if (matches) {
            add(StoredRow.copyOf(row));
        }
        return true;
    }

    /** As {@link #test}, for a key that a walk has spent time on and has found no row to offer for. */
    boolean pass(byte[] key) {
        boolean goesOn = !isOutOfTime() || stopAt(key);
        bytesSinceClockRead += BYTES_BETWEEN_CLOCK_READS / 16;
        return goesOn;
    }

    /** Takes the matches of a page that was filled from the rows after this one's, and returns the first left over. */
    Optional<StoredRow> absorb(PageFill later) {
        scannedRows += later.scannedRows;
        for (StoredRow row : later.rows) {
            if (isFull()) {
                return Optional.of(row);
            }
            add(row);
        }
        return Optional.empty();
    }

    boolean isFull() {
        return rows.size() >= rowsMax || bytes >= bytesMax;
    }

    /** Whether it is full and knows where the next page starts. */
    boolean isComplete() {
        return complete;
    }

    /** How many more rows it would take to fill it, at the rate so far. */
    long rowsToGo() {
        return isFull() ? 0 : (rowsMax - rows.size()) * scannedRows / (rows.size() + 1);
    }

    /** The row that this slice stopped at without taking it, if it has stopped. */
    byte @Nullable [] stopKey() {
        return stopKey;
    }

    /** The stored size of the rows found so far. */
    int bytes() {
        return bytes;
    }

    long scannedRows() {
        return scannedRows;
    }

    /** The page as it stands after a slice. Complete or not, it is a correct answer. */
    Page<StoredRow, byte[]> page() {
        return new Page<>(rows, stopKey);
    }

    private void add(StoredRow row) {
        rows.add(row);
        bytes += row.keyLength() + row.valueLength();
    }

    private boolean isOutOfTime() {
        if (bytesSinceClockRead < BYTES_BETWEEN_CLOCK_READS) {
            return false;
        }
        bytesSinceClockRead = 0;
        return System.nanoTime() - sliceEndNanos >= 0;
    }

    private boolean stopAt(byte[] key) {
        stopKey = key;
        return false;
    }
}
