package io.tablerock.engine.query;

import io.tablerock.protocol.filter.Operator;
import java.util.Arrays;
import java.util.List;

/**
 * The PartitionKeys or RowKeys from {@code low}, inclusive, to {@code high}, exclusive, as {@link SortableText}. Neither
 * bound holds a zero byte, so both can be spliced into a store key.
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
record KeyInterval(byte[] low, byte[] high) {
    /** No text is encoded with the byte 0xFF. */
    static final KeyInterval ALL = new KeyInterval(new byte[0], new byte[] {(byte) 0xff});

    /** The keys for which {@code key operator literal} comes out as {@code wanted}. */
    static List<KeyInterval> where(Operator operator, byte[] literal, boolean wanted) {
        // Keys hold no control characters, so the first after `a` is at least `a\1`, and none lies between `a\0b` and
        // that.
        int length = 0;
        while (length < literal.length && literal[length] != 0) {
            length++;
        }
        byte[] above = Arrays.copyOf(literal, length + 1);
        above[length] = 1;
        byte[] equal = length < literal.length ? above : literal;

        boolean takesLess = operator.holds(-1) == wanted;
        boolean takesEqual = operator.holds(0) == wanted;
        boolean takesGreater = operator.holds(1) == wanted;
        if (takesLess && takesGreater) {
            return List.of(new KeyInterval(ALL.low, equal), new KeyInterval(above, ALL.high));
        }
        return List.of(new KeyInterval(
                takesLess ? ALL.low : takesEqual ? equal : above,
                takesGreater ? ALL.high : takesEqual ? above : equal));
    }

    boolean isEmpty() {
        return Arrays.compareUnsigned(low, high) >= 0;
    }

    /** Whether {@code low} is the only key here. */
    boolean isSingle() {
        return high.length == low.length + 1
                && high[low.length] == 1
                && Arrays.equals(low, 0, low.length, high, 0, low.length);
    }

    KeyInterval intersect(KeyInterval other) {
        return new KeyInterval(max(low, other.low), min(high, other.high));
    }

    /** The least interval that holds both. */
    KeyInterval span(KeyInterval other) {
        return new KeyInterval(min(low, other.low), max(high, other.high));
    }

    static byte[] max(byte[] first, byte[] second) {
        return Arrays.compareUnsigned(first, second) >= 0 ? first : second;
    }

    private static byte[] min(byte[] first, byte[] second) {
        return Arrays.compareUnsigned(first, second) <= 0 ? first : second;
    }
}
