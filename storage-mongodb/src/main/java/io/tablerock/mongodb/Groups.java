package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.engine.store.KeyRange;

/** The values of the shard key from {@code first} to {@code last}, inclusive. */
record Groups(String first, String last) {
    /** No group begins with 0xFF. */
    static final Groups ALL = new Groups("", "\377");

    static Groups of(KeyRange range) {
        String first = groupOf(range.start());
        String last = groupOf(range.end());
        return new Groups(first, last.equals(first + '\1') && last.length() == range.end().length ? first : last);
    }

    /** A bound of a range may have no zero byte, and is then all group. */
    static String groupOf(byte[] key) {
        int end = 0;
        while (end < key.length && key[end] != 0) {
            end++;
        }
        return new String(key, 0, end, ISO_8859_1);
    }

    boolean isOne() {
        return first.equals(last);
    }
}
