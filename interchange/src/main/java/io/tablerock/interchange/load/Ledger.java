package io.tablerock.interchange.load;

import static java.util.Objects.requireNonNull;

import io.tablerock.interchange.format.Row;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fate of each transaction, kept small by joining neighbours that are done. Safe from any thread. */
final class Ledger {
    /** The transactions from the number it is filed under up to {@code end}. */
    private record Stretch(long end, ImportReport.Span span) {}

    private final NavigableMap<Long, ImportReport.Span> unanswered = new TreeMap<>();
    private final NavigableMap<Long, Stretch> done = new TreeMap<>();
    private long opened;
    private long written;
    private long skipped;

    /** Notes that these rows are about to be sent, and returns their number. */
    synchronized long open(List<Row> rows) {
        unanswered.put(
                opened,
                new ImportReport.Span(
                        rows.get(0).key(), rows.get(rows.size() - 1).key(), rows.size()));
        return opened++;
    }

    synchronized void refused(long number) {
        unanswered.remove(number);
    }

    /** The rows beyond {@code rowsWritten} were skipped. */
    synchronized void committed(long number, int rowsWritten) {
        ImportReport.Span span = requireNonNull(unanswered.remove(number));
        written += rowsWritten;
        skipped += span.rows() - rowsWritten;
        Stretch after = done.remove(number + 1);
        Stretch stretch =
                after == null ? new Stretch(number + 1, span) : new Stretch(after.end, span.followedBy(after.span));
        Map.Entry<Long, Stretch> before = done.lowerEntry(number);
        if (before != null && before.getValue().end == number) {
            done.put(
                    before.getKey(),
                    new Stretch(stretch.end, before.getValue().span.followedBy(stretch.span)));
        } else {
            done.put(number, stretch);
        }
    }

    synchronized ImportReport report(@Nullable String failure) {
        return new ImportReport(
                written,
                skipped,
                done.values().stream().map(Stretch::span).toList(),
                List.copyOf(unanswered.values()),
                failure);
    }
}
