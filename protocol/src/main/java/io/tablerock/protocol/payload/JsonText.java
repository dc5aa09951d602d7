package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.SortableText;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * Writes the inside of JSON strings straight from stored bytes. Like Azure, it escapes everything outside ASCII: batch
 * parsers read by line, and one legacy client decodes bodies in the platform's charset.
 */
public final class JsonText {
    private static final HexFormat HEX = HexFormat.of();
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final boolean[] NEEDS_ESCAPE = new boolean[256];

    static {
        for (int b = 0; b < NEEDS_ESCAPE.length; b++) {
            NEEDS_ESCAPE[b] = b < ' ' || b >= 0x80 || b == '"' || b == '\\';
        }
    }

    private JsonText() {}

    /** The whole literal, quotes and all. */
    public static String quote(String text) {
        return write(new ByteWriter(text.length() + 2).put('"'), text).put('"').toString();
    }

    public static ByteWriter write(ByteWriter out, String text) {
        byte[] bytes = SortableText.encode(text);
        return write(out, bytes, 0, bytes.length);
    }

    /** Appends the {@link SortableText} between {@code from} and {@code to}. */
    public static ByteWriter write(ByteWriter out, byte[] text, int from, int to) {
        int plainStart = from;
        for (int at = endOfPlain(text, from, to); at < to; at = endOfPlain(text, plainStart, to)) {
            escape(out.put(text, plainStart, at), SortableText.unitAt(text, at));
            plainStart = at + SortableText.widthAt(text, at);
        }
        return out.put(text, plainStart, to);
    }

    private static int endOfPlain(byte[] text, int from, int to) {
        int plain = from;
        for (ByteBuffer words = ByteBuffer.wrap(text); plain + Long.BYTES <= to && isPlain(words.getLong(plain)); ) {
            plain += Long.BYTES;
        }
        for (int at = plain; at < to; at++) {
            if (NEEDS_ESCAPE[text[at] & 0xff]) {
                return at;
            }
        }
        return to;
    }

    /** Eight bytes at once: each term sets the top bit of a byte that needs an escape. */
    private static boolean isPlain(long word) {
        long control = word - EACH_BYTE * ' ';
        long quote = (word ^ (EACH_BYTE * '"')) - EACH_BYTE;
        long backslash = (word ^ (EACH_BYTE * '\\')) - EACH_BYTE;

        return ((control | quote | backslash | word) & (EACH_BYTE << 7)) == 0;
    }

    private static void escape(ByteWriter out, char unit) {
        out.put('\\');
        switch (unit) {
            case '"', '\\' -> out.put(unit);
            case '\n' -> out.put('n');
            case '\r' -> out.put('r');
            case '\t' -> out.put('t');
            case '\b' -> out.put('b');
            case '\f' -> out.put('f');
            default -> out.put('u').latin1(HEX.toHexDigits(unit));
        }
    }
}
