package io.tablerock.engine.table;

import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * A Bloom filter of 8 MiB. It mistakes one new key in 90,000 for a known one when it holds a million, and one in 25 when
 * it holds ten million. Not thread-safe.
 */
final class KeyFilter {
    private static final int BITS = 1 << 26;
    private static final int BITS_PER_KEY = 4;

    private final BitSet bits = new BitSet(BITS);

    void add(byte[] key) {
        placesOf(key).forEach(bits::set);
    }

    boolean mayHave(byte[] key) {
        return placesOf(key).allMatch(bits::get);
    }

    private static IntStream placesOf(byte[] key) {
        int first = hash(new CRC32C(), key);
        int stride = hash(new CRC32(), key) | 1;
        return IntStream.range(0, BITS_PER_KEY).map(i -> (first + i * stride) & (BITS - 1));
    }

    private static int hash(Checksum checksum, byte[] key) {
        checksum.update(key);
        return (int) checksum.getValue();
    }
}
