package io.tablerock.engine.rocks;

import io.tablerock.engine.store.Versioned;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/** A value as RocksDB holds it: {@code value version:int64}, big-endian. The version is last so that rows start at 0. */
final class StoredValue {
    /** Stands for no value. A real one is never this short. */
    static final byte[] ABSENT = {};

    private StoredValue() {}

    static byte[] of(long version, byte[] value) {
        byte[] stored = Arrays.copyOf(value, value.length + Long.BYTES);
        ByteBuffer.wrap(stored).putLong(value.length, version);
        return stored;
    }

    static long version(byte[] stored, int storedLength) {
        return ByteBuffer.wrap(stored).getLong(storedLength - Long.BYTES);
    }

    static OptionalLong version(byte[] stored) {
        return stored.length == 0 ? OptionalLong.empty() : OptionalLong.of(version(stored, stored.length));
    }

    /** Empty for {@link #ABSENT}. */
    static byte[] value(byte[] stored) {
        return Arrays.copyOf(stored, Math.max(0, stored.length - Long.BYTES));
    }

    static Optional<Versioned> decode(byte[] stored) {
        return stored.length == 0
                ? Optional.empty()
                : Optional.of(new Versioned(version(stored, stored.length), value(stored)));
    }
}
