package io.tablerock.protocol.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.ServiceError;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Percent-encoding as Azure reads and writes it in URLs. Unlike {@code URLDecoder}, it never guesses at bad input. */
public final class PercentEncoding {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private PercentEncoding() {}

    /** Decodes wire text, one character a byte, as UTF-8. Throws a 400 if it is malformed. */
    public static String decode(String encoded) {
        byte[] bytes = encoded.getBytes(ISO_8859_1);
        int length = 0;
        boolean ascii = true;
        try {
            for (int at = 0; at < bytes.length; at++) {
                byte next = bytes[at];
                if (next == '%') {
                    next = (byte) HexFormat.fromHexDigits(encoded, at + 1, at + 3);
                    at += 2;
                }
                ascii &= next >= 0;
                bytes[length++] = next;
            }
            return ascii
                    ? new String(bytes, 0, length, ISO_8859_1)
                    : UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(bytes, 0, length))
                            .toString();
        } catch (IndexOutOfBoundsException | IllegalArgumentException | CharacterCodingException malformed) {
            throw ServiceError.INVALID_URI.exception();
        }
    }

    /** Appends {@code text} with everything escaped but unreserved characters and {@code '!*()}. */
    public static void encode(ByteWriter out, String text) {
        for (byte next : text.getBytes(UTF_8)) {
            if (next > 0 && (Character.isLetterOrDigit(next) || "-._~'!*()".indexOf(next) >= 0)) {
                out.put(next);
            } else {
                out.put('%').put(HEX.toHighHexDigit(next)).put(HEX.toLowHexDigit(next));
            }
        }
    }
}
