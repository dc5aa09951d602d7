package io.tablerock.protocol.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Text as bytes that sort the way Azure sorts strings: by UTF-16 code unit, like {@link String#compareTo}.
 *
 * <p>Each unit is encoded on its own in UTF-8's one, two or three byte form (CESU-8). Plain UTF-8 would put emoji after
 * U+E000..U+FFFF, and could not hold an unpaired surrogate.
 */
public final class SortableText {
    private SortableText() {}

    public static byte[] encode(String text) {
        if (isAscii(text)) {
            return text.getBytes(ISO_8859_1);
        }
        ByteWriter out = new ByteWriter(3 * text.length());
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (unit < 0x80) {
                out.put(unit);
            } else if (unit < 0x800) {
                out.put(0xc0 | (unit >> 6)).put(0x80 | (unit & 0x3f));
            } else {
                out.put(0xe0 | (unit >> 12)).put(0x80 | ((unit >> 6) & 0x3f)).put(0x80 | (unit & 0x3f));
            }
        }
        return out.toArray();
    }

    public static String decode(byte[] bytes, int from, int to) {
        int length = length(bytes, from, to);
        if (length == to - from) {
            return new String(bytes, from, length, ISO_8859_1);
        }
        StringBuilder text = new StringBuilder(length);
        for (int at = from; at < to; at += widthAt(bytes, at)) {
            text.append(unitAt(bytes, at));
        }
        return text.toString();
    }

    /** How many code units the bytes hold. */
    public static int length(byte[] bytes, int from, int to) {
        int units = 0;
        for (int at = from; at < to; at++) {
            units += (bytes[at] & 0xc0) == 0x80 ? 0 : 1;
        }
        return units;
    }

    /** How many bytes the unit that starts at {@code at} takes. */
    public static int widthAt(byte[] bytes, int at) {
        return bytes[at] >= 0 ? 1 : (bytes[at] & 0xff) < 0xe0 ? 2 : 3;
    }

    public static char unitAt(byte[] bytes, int at) {
        return (char)
                switch (widthAt(bytes, at)) {
                    case 1 -> bytes[at];
                    case 2 -> ((bytes[at] & 0x1f) << 6) | (bytes[at + 1] & 0x3f);
                    default -> ((bytes[at] & 0x0f) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
                };
    }

    private static boolean isAscii(String text) {
        int seen = 0;
        for (int i = 0; i < text.length(); i++) {
            seen |= text.charAt(i);
        }
        return seen < 0x80;
    }
}
