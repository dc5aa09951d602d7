package io.tablerock.engine.upkeep;

import io.tablerock.engine.store.Row;
import java.util.ArrayList;
import java.util.List;

/** The keys of the rows that one commit of a chore will read. */
final class RowKeys {
    private final List<byte[]> keys = new ArrayList<>();
    private final int rowsMax;
    private final int bytesMax;
    private int bytes;

    RowKeys(int rowsMax, int bytesMax) {
        this.rowsMax = rowsMax;
        this.bytesMax = bytesMax;
    }

    /** Returns whether there is room for another. */
    boolean add(Row row) {
        keys.add(row.copyOfKey());
        bytes += row.keyLength() + row.valueLength();
        return hasRoom();
    }

    boolean hasRoom() {
        return keys.size() < rowsMax && bytes < bytesMax;
    }

    List<byte[]> keys() {
        return keys;
    }
}
