package io.tablerock.protocol.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** A growing byte array, for rows and responses. Not thread-safe. */
public final class ByteWriter {
    private byte[] array;
    private int length;

    public ByteWriter(int capacity) {
        array = new byte[capacity];
    }

    /** The backing array, valid up to {@link #length()} and until the next write. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, length);
    }

    /** Appends {@code count} bytes for the caller to fill in, and returns where in {@link #array()} they start. */
    public int reserve(int count) {
        int start = length;
        if (count > array.length - start) {
            grow(count);
        }
        length = start + count;
        return start;
    }

    /** Drops everything from {@code newLength} on. */
    public ByteWriter truncate(int newLength) {
        length = newLength;
        return this;
    }

    public ByteWriter put(int singleByte) {
        int at = reserve(1);
        array[at] = (byte) singleByte;
        return this;
    }

    public ByteWriter put(char first, char second) {
        int at = reserve(2);
        array[at] = (byte) first;
        array[at + 1] = (byte) second;
        return this;
    }

    public ByteWriter put(ByteWriter written) {
        return put(written.array, 0, written.length);
    }

    public ByteWriter put(byte[] bytes) {
        return put(bytes, 0, bytes.length);
    }

    public ByteWriter put(byte[] bytes, int from, int to) {
        int at = reserve(to - from);
        System.arraycopy(bytes, from, array, at, to - from);
        return this;
    }

    /** Appends one byte for each character, which suits ASCII and text that was read from the wire that way. */
    @SuppressWarnings("deprecation") // Dropping the high byte is the point, and this overload is a plain array copy.
    public ByteWriter latin1(String text) {
        int at = reserve(text.length());
        text.getBytes(0, text.length(), array, at);
        return this;
    }

    public ByteWriter bigEndian(long value, int width) {
        int at = reserve(width);
        for (int i = 0; i < width; i++) {
            array[at + i] = (byte) (value >> (8 * (width - 1 - i)));
        }
        return this;
    }

    /** Seven bits a byte, lowest first, the top bit set on all but the last. */
    ByteWriter varint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80);
        }
        return put(rest);
    }

    @Override
    public String toString() {
        return new String(array, 0, length, ISO_8859_1);
    }

    /** Apart, so that what is left of {@link #reserve} is small enough to be inlined everywhere. */
    private void grow(int count) {
        array = Arrays.copyOf(array, Math.max(Math.addExact(length, count), array.length + array.length / 2));
    }
}
