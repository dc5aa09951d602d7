package io.tablerock.interchange.load;

import io.tablerock.protocol.model.EntityKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import did. A row that is in no span of either list was not written.
 *
 * @param skipped rows that were left out because their keys were in the table
 * @param done the rows that were written or skipped
 * @param inDoubt transactions whose answers never came, each of which was written whole or not at all
 * @param failure why the import stopped early, or null if it did not
 */
public record ImportReport(
        long written,
        long skipped,
        List<Span> done,
        List<Span> inDoubt,
        @Nullable String failure) {
    /** All of the source's rows from one key to another, inclusive. */
    public record Span(EntityKey first, EntityKey last, long rows) {
        Span followedBy(Span next) {
            return new Span(first, next.last, rows + next.rows);
        }
    }
}
