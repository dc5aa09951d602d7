package io.tablerock.engine.codec;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;

/**
 * A value as it appears in the key of an index entry. Within one type the bytes sort as the values do, and hold no zero.
 *
 * <pre>
 * value   = tag:byte (number | bytes)
 * number  = 64 bits that sort unsigned, as 10 bytes of 7, most significant first, each with its top bit set
 * bytes   = the first 128, with 0x00 written as 0x01 0x01 and 0x01 as 0x01 0x02
 * </pre>
 */
public final class IndexedValue {
    /** Longer values that begin alike share an entry's prefix, and the test of the row tells them apart. */
    private static final int BYTES_MAX = 128;

    private static final int NUMBER_BYTES = 10;

    private IndexedValue() {}

    public static byte[] of(Value value) {
        ByteWriter out = new ByteWriter(2 + NUMBER_BYTES + Math.min(BYTES_MAX, value.bytes().length))
                .put(value.type().tag());
        if (!value.type().isBytes()) {
            long bits = value.number();
            boolean isNegativeDouble = value.type() == EdmType.DOUBLE && bits < 0;
            return StoreKeys.putSeptets(out, isNegativeDouble ? ~bits : bits ^ Long.MIN_VALUE, NUMBER_BYTES)
                    .toArray();
        }
        for (int i = 0; i < Math.min(BYTES_MAX, value.bytes().length); i++) {
            byte next = value.bytes()[i];
            if (next == 0 || next == 1) {
                out.put(1).put(next + 1);
            } else {
                out.put(next);
            }
        }
        return out.toArray();
    }

    /** Whether no other value has the same bytes. */
    public static boolean isExact(Value value) {
        return value.bytes().length < BYTES_MAX;
    }

    /** At or before every value of the type. */
    public static byte[] startOf(EdmType type) {
        return new byte[] {(byte) type.tag()};
    }

    /** After every value of the type. */
    public static byte[] endOf(EdmType type) {
        return new byte[] {(byte) (type.tag() + 1)};
    }
}
