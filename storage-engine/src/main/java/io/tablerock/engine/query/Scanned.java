package io.tablerock.engine.query;

import io.tablerock.protocol.model.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A page of stored rows, and what it took.
 *
 * @param indexes the properties whose indexes led to the rows; empty if key ranges were scanned
 */
record Scanned(Page<StoredRow, byte[]> page, long scannedRows, List<String> indexes) {
    <T, K> Page<T, K> map(Function<StoredRow, T> item, Function<byte[], K> position) {
        List<T> items = new ArrayList<>(page.items().size());
        page.items().forEach(row -> items.add(item.apply(row)));
        byte[] next = page.next();
        return new Page<>(items, next == null ? null : position.apply(next));
    }
}
