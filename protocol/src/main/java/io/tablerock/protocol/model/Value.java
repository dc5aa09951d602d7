package io.tablerock.protocol.model;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One typed value on its way into a row or a filter. Stored values are read through a {@link PropertyCursor}. */
public final class Value {
    private static final byte[] NO_BYTES = {};
    /** Longer than the exact decimal expansion of any double; reading one takes more than linear time. */
    private static final int NUMBER_LENGTH_MAX = 1100;

    private final EdmType type;
    private final long number;
    private final byte[] bytes;

    private Value(EdmType type, long number, byte[] bytes) {
        this.type = type;
        this.number = number;
        this.bytes = bytes;
    }

    public static Value of(String text) {
        return new Value(EdmType.STRING, 0, SortableText.encode(text));
    }

    /** A Binary that takes ownership of {@code bytes}. */
    public static Value of(byte[] bytes) {
        return new Value(EdmType.BINARY, 0, bytes);
    }

    public static Value of(boolean truth) {
        return new Value(EdmType.BOOLEAN, truth ? 1 : 0, NO_BYTES);
    }

    public static Value of(int number) {
        return new Value(EdmType.INT32, number, NO_BYTES);
    }

    public static Value of(long number) {
        return new Value(EdmType.INT64, number, NO_BYTES);
    }

    public static Value of(double number) {
        // Azure keeps no negative zero, and adding zero is what drops its sign.
        return new Value(EdmType.DOUBLE, Double.doubleToLongBits(number + 0.0), NO_BYTES);
    }

    public static Value ofTicks(long ticks) {
        return new Value(EdmType.DATE_TIME, ticks, NO_BYTES);
    }

    static Value ofGuid(byte[] sixteenBytes) {
        return new Value(EdmType.GUID, 0, sixteenBytes);
    }

    /** Reads a value as JSON and Atom spell it, or returns null if {@code text} is not one of {@code type}. */
    public static @Nullable Value parse(EdmType type, String text) {
        try {
            return switch (type) {
                case STRING -> of(text);
                case BINARY -> text.length() % 4 == 0 ? of(Base64.getDecoder().decode(text)) : null;
                case BOOLEAN ->
                    text.equalsIgnoreCase("true") ? of(true) : text.equalsIgnoreCase("false") ? of(false) : null;
                case INT32 -> isDecimal(text) ? of(Integer.parseInt(text)) : null;
                case INT64 -> isDecimal(text) ? of(Long.parseLong(text)) : null;
                case DOUBLE -> parseDouble(text);
                case DATE_TIME -> parseDateTime(text);
                case GUID -> parseGuid(text);
            };
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    public EdmType type() {
        return type;
    }

    /** For the types that are numbers: 0 or 1, the integer, the bits of the double, or the ticks. */
    public long number() {
        return number;
    }

    /** For the types that {@linkplain EdmType#isBytes are bytes}; a String is {@link SortableText}. Do not modify. */
    public byte[] bytes() {
        return bytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value that
                && type == that.type
                && number == that.number
                && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, number, Arrays.hashCode(bytes));
    }

    @Override
    public String toString() {
        return type.wireName() + ":" + (type.isBytes() ? HexFormat.of().formatHex(bytes) : Long.toString(number));
    }

    private static @Nullable Value parseDouble(String text) {
        if (isDecimal(text)) {
            double number = Double.parseDouble(text);
            return Double.isFinite(number) ? of(number) : null;
        }
        return switch (text) {
            case "NaN" -> of(Double.NaN);
            case "Infinity", "INF" -> of(Double.POSITIVE_INFINITY);
            case "-Infinity", "-INF" -> of(Double.NEGATIVE_INFINITY);
            default -> null;
        };
    }

    private static @Nullable Value parseDateTime(String text) {
        long ticks = Ticks.parse(text);
        return ticks == Ticks.INVALID ? null : ofTicks(ticks);
    }

    private static @Nullable Value parseGuid(String text) {
        boolean dashed = text.length() == 36
                && text.charAt(8) == '-'
                && text.charAt(13) == '-'
                && text.charAt(18) == '-'
                && text.charAt(23) == '-';
        String digits = text.replace("-", "");
        return dashed && digits.length() == 32 ? ofGuid(HexFormat.of().parseHex(digits)) : null;
    }

    /** Keeps out what Java's number parsers take and Azure's do not: other scripts' digits, hex floats, suffixes. */
    private static boolean isDecimal(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && c != '-' && c != '+' && c != '.' && c != 'e' && c != 'E') {
                return false;
            }
        }
        return text.length() <= NUMBER_LENGTH_MAX;
    }
}
