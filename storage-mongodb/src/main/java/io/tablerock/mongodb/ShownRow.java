package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.store.Row;
import java.util.Arrays;

/** What a scan shows its visitor, and where the visitor has asked to skip to. */
final class ShownRow implements Row {
    private byte[] key = {};
    private byte[] value = {};
    private long version;
    private byte[] wantedFrom = {};

    ShownRow on(Stored row) {
        key = row.key();
        value = requireNonNull(row.value());
        version = row.version();
        return this;
    }

    boolean passesOver(Stored row) {
        return Arrays.compareUnsigned(row.key(), wantedFrom) < 0;
    }

    byte[] wantedFrom() {
        return wantedFrom;
    }

    @Override
    public byte[] keyArray() {
        return key;
    }

    @Override
    public int keyLength() {
        return key.length;
    }

    @Override
    public byte[] valueArray() {
        return value;
    }

    @Override
    public int valueLength() {
        return value.length;
    }

    @Override
    public long version() {
        return version;
    }

    @Override
    public void skipTo(byte[] later) {
        wantedFrom = later;
    }
}
