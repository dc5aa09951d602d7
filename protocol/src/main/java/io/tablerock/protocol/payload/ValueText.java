package io.tablerock.protocol.payload;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.Ticks;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** The text of every value but a String, which is the same in JSON and Atom and needs no escaping in either. */
public final class ValueText {
    private static final HexFormat HEX = HexFormat.of();
    /** Like .NET, Azure writes a Double without an exponent below this. */
    private static final double PLAIN_DOUBLE_END = 1e15;

    private static final double PLAIN_DOUBLE_MIN = 1e-4;
    private static final long MILLION = 1_000_000;

    private ValueText() {}

    public static void write(ByteWriter out, PropertyCursor property) {
        switch (property.type()) {
            case BOOLEAN -> out.latin1(property.number() != 0 ? "true" : "false");
            case INT32, INT64 -> writeInteger(out, property.number());
            case DOUBLE -> writeDouble(out, Double.longBitsToDouble(property.number()));
            case DATE_TIME -> Ticks.write(out, property.number());
            case GUID -> writeGuid(out, property.array(), property.valueStart());
            case BINARY ->
                out.put(Base64.getEncoder()
                        .encode(Arrays.copyOfRange(property.array(), property.valueStart(), property.valueEnd())));
            case STRING -> throw new IllegalArgumentException("each format escapes strings in its own way");
        }
    }

    /** Whether JSON has a spelling that shows the type. Other values travel as strings, with an annotation. */
    public static boolean isJsonLiteral(PropertyCursor property) {
        EdmType type = property.type();
        return type == EdmType.INT32
                || type == EdmType.BOOLEAN
                || (type == EdmType.DOUBLE && Double.isFinite(Double.longBitsToDouble(property.number())));
    }

    /** The shortest text that reads back as {@code number}. It has a point or an exponent: that is its only type mark. */
    static void writeDouble(ByteWriter out, double number) {
        // Prices and readings have few decimals, and up to 15 digits that divide back to the number are its shortest
        // text.
        double magnitude = Math.abs(number);
        long millionths = Math.round(magnitude * MILLION);
        if (magnitude < PLAIN_DOUBLE_MIN
                || magnitude >= PLAIN_DOUBLE_END / MILLION
                || millionths / (double) MILLION != magnitude) {
            out.latin1(format(number));
            return;
        }
        writeInteger(number < 0 ? out.put('-') : out, millionths / MILLION);
        int point = out.length();
        writeInteger(
                out, MILLION + millionths % MILLION); // The leading 1 keeps the zeros, and makes way for the point.
        out.array()[point] = '.';
        while (out.length() > point + 2 && out.array()[out.length() - 1] == '0') {
            out.truncate(out.length() - 1);
        }
    }

    private static String format(double number) {
        String text = NumberOutput.toString(number, true);
        int exponent = text.indexOf('E');
        if (exponent < 0) {
            return text;
        }
        if (Math.abs(number) >= PLAIN_DOUBLE_MIN && Math.abs(number) < PLAIN_DOUBLE_END) {
            BigDecimal plain = new BigDecimal(text).stripTrailingZeros();
            return plain.setScale(Math.max(1, plain.scale())).toPlainString();
        }
        return text.charAt(exponent + 1) == '-' ? text : text.replace("E", "E+");
    }

    private static void writeInteger(ByteWriter out, long number) {
        int at = out.reserve("-9223372036854775808".length());
        out.truncate(NumberOutput.outputLong(number, out.array(), at));
    }

    private static void writeGuid(ByteWriter out, byte[] array, int start) {
        for (int i = 0; i < 16; i++) {
            if (i == 4 || i == 6 || i == 8 || i == 10) {
                out.put('-');
            }
            out.put(HEX.toHighHexDigit(array[start + i])).put(HEX.toLowHexDigit(array[start + i]));
        }
    }
}
