package io.tablerock.engine.rocks;

import io.tablerock.engine.store.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksIterator;

/** The row that an iterator is on. Each call into RocksDB costs as much as testing a row, so its key is fetched on demand. */
final class IteratorRow implements Row {
    /** A seek costs about as much as this many steps, so a skip tries them first. */
    private static final int STEPS_BEFORE_SEEK = 4;

    /** Once steps have fallen short, this many skips seek at once. */
    private static final int SEEKS_BEFORE_STEPS = 8;

    private static final int UNFETCHED = -1;

    private final RocksIterator iterator;
    private byte[] key = new byte[128];
    private byte[] stored = new byte[512];
    private int keyLength;
    private int storedLength;
    private long loadedBytes;
    private byte @Nullable [] skipTarget;
    private int immediateSeeks;

    IteratorRow(RocksIterator iterator) {
        this.iterator = iterator;
    }

    /** Like {@link #advance}, returns whether there is a row. */
    boolean seek(byte[] target) {
        iterator.seek(target);
        keyLength = UNFETCHED;
        return iterator.isValid();
    }

    boolean advance() {
        byte[] target = skipTarget;
        return target == null ? step() : skip(target);
    }

    /** Fetches the value, for a row that is to be shown. */
    Row load() {
        storedLength = iterator.value(stored);
        if (storedLength > stored.length) {
            stored = iterator.value();
        }
        loadedBytes += storedLength;
        return this;
    }

    long loadedBytes() {
        return loadedBytes;
    }

    @Override
    public void skipTo(byte[] target) {
        skipTarget = target;
    }

    @Override
    public byte[] keyArray() {
        if (keyLength == UNFETCHED) {
            keyLength = iterator.key(key);
            if (keyLength > key.length) {
                key = iterator.key();
            }
        }
        return key;
    }

    @Override
    public int keyLength() {
        keyArray();
        return keyLength;
    }

    @Override
    public byte[] valueArray() {
        return stored;
    }

    @Override
    public int valueLength() {
        return storedLength - Long.BYTES;
    }

    @Override
    public long version() {
        return StoredValue.version(stored, storedLength);
    }

    private boolean step() {
        iterator.next();
        keyLength = UNFETCHED;
        return iterator.isValid();
    }

    private boolean skip(byte[] target) {
        skipTarget = null;
        if (immediateSeeks > 0) {
            immediateSeeks--;
            return seek(target);
        }
        for (int i = 0; i < STEPS_BEFORE_SEEK; i++) {
            if (!step()) {
                return false;
            }
            if (Arrays.compareUnsigned(keyArray(), 0, keyLength, target, 0, target.length) >= 0) {
                return true;
            }
        }
        immediateSeeks = SEEKS_BEFORE_STEPS;
        return seek(target);
    }
}
