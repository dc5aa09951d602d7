package io.tablerock.interchange.load;

import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Cuts rows that are in key order into groups that each fit one batch. */
final class Transactions implements Iterator<List<Row>> {
    /** The most JSON that a packed byte becomes: an empty Binary with a name of one letter, and its annotation. */
    private static final int TEXT_BYTES_PER_PACKED_BYTE = 9;
    /** A character of a key may be percent-encoded in the address and escaped in the body. */
    private static final int TEXT_BYTES_PER_KEY_CHARACTER = 15;

    private static final int HEADER_BYTES = 1024;

    private final Iterator<Row> rows;
    private @Nullable Row next;

    Transactions(Iterator<Row> rows) {
        this.rows = rows;
        next = rows.hasNext() ? rows.next() : null;
    }

    /** No less than the row takes in a batch. */
    static int weightOf(Row row) {
        EntityKey key = row.key();
        return HEADER_BYTES
                + TEXT_BYTES_PER_PACKED_BYTE * row.properties().bytes().length
                + TEXT_BYTES_PER_KEY_CHARACTER
                        * (key.partitionKey().length() + key.rowKey().length());
    }

    @Override
    public boolean hasNext() {
        return next != null;
    }

    @Override
    public List<Row> next() {
        if (next == null) {
            throw new NoSuchElementException();
        }
        String partitionKey = next.key().partitionKey();
        List<Row> group = new ArrayList<>();
        int weight = 0;
        do {
            group.add(next);
            weight += weightOf(next);
            next = rows.hasNext() ? rows.next() : null;
        } while (next != null
                && group.size() < Limits.BATCH_OPERATIONS_MAX
                && next.key().partitionKey().equals(partitionKey)
                && weight + weightOf(next) <= Limits.BODY_BYTES_MAX);
        return group;
    }
}
