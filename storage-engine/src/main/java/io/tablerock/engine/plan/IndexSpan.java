package io.tablerock.engine.plan;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.KeyRange;

/**
 * The entries of one index whose {@link IndexedValue}s lie from {@code low}, inclusive, to {@code high}, exclusive.
 *
 * @param isOneValue whether {@code low} is the only value in it. Its entries are then in the order of their rows
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
public record IndexSpan(IndexRecord index, byte[] low, byte[] high, boolean isOneValue) {
    public KeyRange entries() {
        return new KeyRange(StoreKeys.indexBound(index.id(), low), StoreKeys.indexBound(index.id(), high));
    }
}
