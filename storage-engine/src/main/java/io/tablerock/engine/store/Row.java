package io.tablerock.engine.store;

import java.util.Arrays;

/** The row that a scan is on. Its arrays are buffers that the next row overwrites; each is used from offset 0. */
public interface Row {
    byte[] keyArray();

    int keyLength();

    byte[] valueArray();

    int valueLength();

    long version();

    /** Says that the visitor has no use for the rows before a later {@code key}. The scan may pass them over, or show them. */
    default void skipTo(byte[] key) {}

    default byte[] copyOfKey() {
        return Arrays.copyOf(keyArray(), keyLength());
    }

    default byte[] copyOfValue() {
        return Arrays.copyOf(valueArray(), valueLength());
    }
}
