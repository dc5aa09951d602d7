package io.tablerock.engine.store;

import java.util.Arrays;

/** The keys from {@code start}, inclusive, to {@code end}, exclusive. */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
public record KeyRange(byte[] start, byte[] end) {
    /** The least key after {@code key}. */
    public static byte[] successor(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    public boolean isEmpty() {
        return Arrays.compareUnsigned(start, end) >= 0;
    }

    public boolean contains(byte[] key) {
        return Arrays.compareUnsigned(start, key) <= 0 && Arrays.compareUnsigned(key, end) < 0;
    }

    /** What is left of this range at and after {@code key}. */
    public KeyRange from(byte[] key) {
        return Arrays.compareUnsigned(key, start) > 0 ? new KeyRange(key, end) : this;
    }

    /** What is left of this range before {@code key}. */
    public KeyRange until(byte[] key) {
        return Arrays.compareUnsigned(key, end) < 0 ? new KeyRange(start, key) : this;
    }
}
