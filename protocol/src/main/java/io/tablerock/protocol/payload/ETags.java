package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.IfMatch;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;

/** ETags are not opaque: legacy clients build them from the Timestamp's text and read the Timestamp out of them. */
public final class ETags {
    private static final String PREFIX = "W/\"datetime'";
    private static final String SUFFIX = "'\"";

    private ETags() {}

    public static String of(long timestamp) {
        ByteWriter out = new ByteWriter(48).latin1(PREFIX);
        writeTime(out, timestamp);
        return out.latin1(SUFFIX).toString();
    }

    /** Reads an {@code If-Match} header. Throws a 400 unless it is {@code *} or a weak ETag. */
    public static IfMatch parse(String header) {
        if (header.equals("*")) {
            return IfMatch.ANY;
        }
        if (header.length() < 4 || !header.regionMatches(true, 0, "W/\"", 0, 3) || !header.endsWith("\"")) {
            throw ServiceError.INVALID_INPUT.exception(
                    "The etag value '" + header
                            + "' specified in one of the request headers is not valid. Please make sure only one etag value is specified and is valid.");
        }
        int end = header.length() - SUFFIX.length();
        if (end < PREFIX.length()
                || !header.regionMatches(true, 0, PREFIX, 0, PREFIX.length())
                || !header.endsWith(SUFFIX)) {
            return IfMatch.NEVER;
        }
        long timestamp = Ticks.parse(
                header.substring(PREFIX.length(), end).replace("%3A", ":").replace("%3a", ":"));
        return Ticks.isStorable(timestamp) ? IfMatch.exactly(timestamp) : IfMatch.NEVER;
    }

    /** Appends the ETag as a JSON string. */
    static void writeJson(ByteWriter out, long timestamp) {
        writeTime(out.latin1("\"W/\\\"datetime'"), timestamp);
        out.latin1("'\\\"\"");
    }

    /** The Timestamp's text with its two colons, which are always in the same places, widened to {@code %3A}. */
    private static void writeTime(ByteWriter out, long timestamp) {
        int hourColon = out.length() + "yyyy-MM-ddTHH".length();
        Ticks.write(out, timestamp);
        escapeColon(out, hourColon + ":mm".length());
        escapeColon(out, hourColon);
    }

    private static void escapeColon(ByteWriter out, int colon) {
        int end = out.reserve(2);
        byte[] text = out.array();
        System.arraycopy(text, colon + 1, text, colon + 3, end - colon - 1);
        text[colon] = '%';
        text[colon + 1] = '3';
        text[colon + 2] = 'A';
    }
}
