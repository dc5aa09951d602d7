package io.tablerock.engine.codec;

import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Versioned;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The entries that rows have in indexes. A row that lacks the property has none. */
public final class IndexEntries {
    /** An entry is all key: with no Timestamp in it, a write that keeps the indexed value leaves it alone. */
    private static final byte[] EMPTY = {};

    private IndexEntries() {}

    /** The key of the entry for the row that is stored under {@code entityKey}. */
    public static Optional<byte[]> keyOf(IndexRecord index, byte[] entityKey, Versioned row) {
        Value value = index.property().equals(PropertyNames.TIMESTAMP)
                ? Value.ofTicks(row.version())
                : new PropertyList(row.value()).get(index.property());
        return value == null
                ? Optional.empty()
                : Optional.of(StoreKeys.indexEntry(index.id(), IndexedValue.of(value), entityKey));
    }

    /** What must happen to these indexes as a row changes. It is absent before an insert and after a delete. */
    public static List<Mutation.Write> changes(
            List<IndexRecord> indexes, byte[] entityKey, Optional<Versioned> before, Optional<Versioned> after) {
        List<Mutation.Write> writes = new ArrayList<>();
        for (IndexRecord index : indexes) {
            byte[] oldKey = before.flatMap(row -> keyOf(index, entityKey, row)).orElse(null);
            byte[] newKey = after.flatMap(row -> keyOf(index, entityKey, row)).orElse(null);
            if (oldKey != null && !Arrays.equals(oldKey, newKey)) {
                writes.add(new Mutation.Delete(oldKey, Condition.NONE));
            }
            if (newKey != null && !Arrays.equals(oldKey, newKey)) {
                writes.add(new Mutation.Put(newKey, Condition.NONE, 0, EMPTY));
            }
        }
        return writes;
    }

    /** The write that makes a row {@code after}, and those that keep its table's indexes true. */
    public static List<Mutation.Write> withRow(
            TableRecord table, byte[] entityKey, Optional<Versioned> before, Optional<Versioned> after) {
        List<Mutation.Write> writes = changes(table.indexes(), entityKey, before, after);
        writes.add(
                after.isEmpty()
                        ? new Mutation.Delete(entityKey, Condition.NONE)
                        : new Mutation.Put(
                                entityKey,
                                Condition.NONE,
                                after.get().version(),
                                after.get().value()));
        return writes;
    }
}
