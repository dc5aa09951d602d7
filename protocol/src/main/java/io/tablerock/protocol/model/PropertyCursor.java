package io.tablerock.protocol.model;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Walks the bytes of a {@link PropertyList} in place. It starts before the first property, and its accessors describe
 * the one that {@link #next} or {@link #find} last stopped on. Not thread-safe; reuse one for many rows.
 */
public final class PropertyCursor {
    private byte[] array = PropertyList.EMPTY.bytes();
    private int length;
    private int start;
    private int nameStart;
    private int nameEnd;
    private EdmType type = EdmType.STRING;
    private int valueStart;
    private int valueEnd;

    /** Moves to the start of the list in the first {@code newLength} bytes of {@code newArray}. */
    public PropertyCursor reset(byte[] newArray, int newLength) {
        array = newArray;
        length = newLength;
        valueEnd = 0;
        return this;
    }

    public boolean next() {
        if (valueEnd >= length) {
            return false;
        }
        start = valueEnd;
        nameStart = afterVarint(start);
        nameEnd = nameStart + varint(start);
        type = EdmType.ofTag(array[nameEnd]);
        int width = type.width();
        valueStart = width == 0 ? afterVarint(nameEnd + 1) : nameEnd + 1;
        valueEnd = valueStart + (width == 0 ? varint(nameEnd + 1) : width);
        return true;
    }

    /**
     * Moves to the property called {@code name}, if there is one. The search goes on from here and wraps around, so
     * names asked for in their stored order cost one pass in all.
     */
    public boolean find(byte[] name) {
        int origin = valueEnd;
        if (findBefore(length, name)) {
            return true;
        }
        valueEnd = 0;
        return findBefore(origin, name);
    }

    public byte[] array() {
        return array;
    }

    public int nameStart() {
        return nameStart;
    }

    public int nameEnd() {
        return nameEnd;
    }

    public int valueStart() {
        return valueStart;
    }

    public int valueEnd() {
        return valueEnd;
    }

    public String name() {
        return SortableText.decode(array, nameStart, nameEnd);
    }

    public EdmType type() {
        return type;
    }

    /** As {@link Value#number}. */
    public long number() {
        if (valueEnd - valueStart == Long.BYTES) {
            return ByteBuffer.wrap(array).getLong(valueStart);
        }
        long number = array[valueStart];
        for (int at = valueStart + 1; at < valueEnd; at++) {
            number = (number << 8) | (array[at] & 0xff);
        }
        return number;
    }

    /** A copy of the value. */
    public Value value() {
        return switch (type) {
            case STRING -> Value.of(SortableText.decode(array, valueStart, valueEnd));
            case BINARY -> Value.of(Arrays.copyOfRange(array, valueStart, valueEnd));
            case BOOLEAN -> Value.of(number() != 0);
            case INT32 -> Value.of((int) number());
            case INT64 -> Value.of(number());
            case DOUBLE -> Value.of(Double.longBitsToDouble(number()));
            case DATE_TIME -> Value.ofTicks(number());
            case GUID -> Value.ofGuid(Arrays.copyOfRange(array, valueStart, valueEnd));
        };
    }

    PropertyCursor copy() {
        PropertyCursor copy = new PropertyCursor().reset(array, length);
        copy.moveTo(start);
        return copy;
    }

    void moveTo(int propertyStart) {
        valueEnd = propertyStart;
        next();
    }

    /** Where the property that starts there ends, without moving to it. */
    int endAt(int propertyStart) {
        int tagAt = afterBytes(propertyStart);
        int width = EdmType.widthOfTag(array[tagAt]);
        return width == 0 ? afterBytes(tagAt + 1) : tagAt + 1 + width;
    }

    /** Names are too short to repay the setting up of {@link Arrays#equals}. */
    boolean isNamedAt(int propertyStart, byte[] name) {
        if (varint(propertyStart) != name.length) {
            return false;
        }
        int from = afterVarint(propertyStart);
        for (int i = 0; i < name.length; i++) {
            if (array[from + i] != name[i]) {
                return false;
            }
        }
        return true;
    }

    void copyTo(ByteWriter out) {
        out.put(array, start, valueEnd);
    }

    int compareNames(PropertyCursor other) {
        return Arrays.compareUnsigned(array, nameStart, nameEnd, other.array, other.nameStart, other.nameEnd);
    }

    private boolean findBefore(int end, byte[] name) {
        while (valueEnd < end && next()) {
            if (Arrays.equals(array, nameStart, nameEnd, name, 0, name.length)) {
                return true;
            }
        }
        return false;
    }

    /** Passes a length and that many bytes. */
    private int afterBytes(int from) {
        return array[from] >= 0 ? from + 1 + array[from] : afterVarint(from) + varint(from);
    }

    private int varint(int from) {
        int value = array[from] & 0x7f;
        for (int at = from; array[at] < 0; at++) {
            value |= (array[at + 1] & 0x7f) << (7 * (at + 1 - from));
        }
        return value;
    }

    private int afterVarint(int from) {
        int at = from;
        while (array[at] < 0) {
            at++;
        }
        return at + 1;
    }
}
