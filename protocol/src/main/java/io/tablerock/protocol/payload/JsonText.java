package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.SortableText;
import java.util.HexFormat;

/**
 * Writes the inside of JSON strings straight from stored bytes. Like Azure, it escapes everything outside ASCII: batch
 * parsers read by line, and one legacy client decodes bodies in the platform's charset.
 */
final class JsonText {
    private static final HexFormat HEX = HexFormat.of();
    private static final boolean[] NEEDS_ESCAPE = new boolean[256];

    static {
        for (int b = 0; b < NEEDS_ESCAPE.length; b++) {
            NEEDS_ESCAPE[b] = b < ' ' || b >= 0x7f || b == '"' || b == '\\';
        }
    }

    private JsonText() {}

    static ByteWriter write(ByteWriter out, String text) {
        byte[] bytes = SortableText.encode(text);
        return write(out, bytes, 0, bytes.length);
    }

    /** Appends the {@link SortableText} between {@code from} and {@code to}. */
    static ByteWriter write(ByteWriter out, byte[] text, int from, int to) {
        int plainStart = from;
        for (int at = endOfPlain(text, from, to); at < to; at = endOfPlain(text, plainStart, to)) {
            escape(out.put(text, plainStart, at), SortableText.unitAt(text, at));
            plainStart = at + SortableText.widthAt(text, at);
        }
        return out.put(text, plainStart, to);
    }

    private static int endOfPlain(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (NEEDS_ESCAPE[text[at] & 0xff]) {
                return at;
            }
        }
        return to;
    }

    private static void escape(ByteWriter out, char unit) {
        out.put('\\');
        switch (unit) {
            case '"', '\\' -> out.put(unit);
            case '\n' -> out.put('n');
            case '\r' -> out.put('r');
            case '\t' -> out.put('t');
            default -> out.put('u').latin1(HEX.toHexDigits(unit));
        }
    }
}
