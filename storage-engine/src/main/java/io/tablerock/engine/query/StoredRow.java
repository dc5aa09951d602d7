package io.tablerock.engine.query;

import io.tablerock.engine.store.Row;

/** A row whose arrays are its own, and exactly its size. */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
record StoredRow(byte[] keyArray, long version, byte[] valueArray) implements Row {
    static StoredRow copyOf(Row row) {
        return row instanceof StoredRow stored
                ? stored
                : new StoredRow(row.copyOfKey(), row.version(), row.copyOfValue());
    }

    @Override
    public int keyLength() {
        return keyArray.length;
    }

    @Override
    public int valueLength() {
        return valueArray.length;
    }
}
