package io.tablerock.protocol.odata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes apart the multipart body of a batch. It is as forgiving as the official clients need: bare line feeds, extra
 * blank lines, headers in any case, and no inner {@code Content-Length}, for only a boundary ends a body.
 */
final class BatchReader {
    /** MIME allows 70 characters. The bound keeps the search for a boundary linear. */
    private static final int BOUNDARY_LENGTH_MAX = 128;

    /**
     * The content of a batch.
     *
     * @param requests the first changeset, cut off at one more than is allowed; or the lone read
     * @param laterChangesets how many changesets follow, which Azure refuses without running
     */
    record Batch(List<Request> requests, boolean isChangeset, int laterChangesets) {}

    private final Body body;
    /** The body with one character for each byte, so offsets agree, for the sake of String's vectorized searches. */
    private final String text;

    private BatchReader(Body body) {
        this.body = body;
        this.text = new String(body.array(), body.offset(), body.length(), ISO_8859_1);
    }

    static Batch read(Request request) {
        return new BatchReader(request.body()).read(request.headers());
    }

    private Batch read(Headers headers) {
        List<Span> parts = new Span(0, text.length()).parts(headers);
        List<Headers> partHeaders = parts.stream().map(Span::headers).toList();
        if (parts.size() == 1 && !isMultipart(partHeaders.get(0))) {
            return new Batch(List.of(parts.get(0).request()), false, 0);
        }
        require(!parts.isEmpty() && partHeaders.stream().allMatch(BatchReader::isMultipart));
        List<Request> requests = new ArrayList<>();
        for (Span part : parts.get(0).parts(partHeaders.get(0))) {
            require(!isMultipart(part.headers()));
            requests.add(part.request());
        }
        return new Batch(requests, true, parts.size() - 1);
    }

    private static boolean isMultipart(Headers headers) {
        return headers.getOrEmpty(Header.CONTENT_TYPE)
                .regionMatches(true, 0, "multipart/mixed", 0, "multipart/mixed".length());
    }

    private static String boundaryOf(Headers headers) {
        require(isMultipart(headers));
        for (String parameter : headers.getOrEmpty(Header.CONTENT_TYPE).split(";", -1)) {
            String[] nameAndValue = parameter.split("=", 2);
            if (nameAndValue.length == 2 && nameAndValue[0].strip().equalsIgnoreCase("boundary")) {
                String boundary = nameAndValue[1].strip().replace("\"", "");
                require(!boundary.isEmpty() && boundary.length() <= BOUNDARY_LENGTH_MAX);
                return boundary;
            }
        }
        throw ServiceError.INVALID_INPUT.exception();
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw ServiceError.INVALID_INPUT.exception();
        }
    }

    /** A stretch of the body, which its methods consume from the front. */
    private final class Span {
        private int at;
        private final int end;

        Span(int start, int end) {
            this.at = start;
            this.end = end;
        }

        /** Past the limit on operations the rest are left unread, as the batch is lost anyway. */
        List<Span> parts(Headers headers) {
            String delimiter = "--" + boundaryOf(headers);
            List<Span> parts = new ArrayList<>();
            int found = find(delimiter);
            while (!text.startsWith("--", found + delimiter.length()) && parts.size() <= Limits.BATCH_OPERATIONS_MAX) {
                at = found;
                skipLine();
                found = find(delimiter);
                parts.add(new Span(at, found));
            }
            return parts;
        }

        Request request() {
            skipBlanks();
            String line = text.substring(at, skipLine());
            int verbEnd = line.indexOf(' ');
            int targetEnd = line.lastIndexOf(" HTTP/");
            require(verbEnd > 0 && targetEnd > verbEnd && line.length() <= Limits.REQUEST_LINE_BYTES_MAX);
            Headers headers = headers();
            skipBlanks();
            return Request.of(
                    line.substring(0, verbEnd),
                    line.substring(verbEnd + 1, targetEnd).strip(),
                    headers,
                    body.slice(at, end));
        }

        Headers headers() {
            Headers headers = new Headers();
            for (int lines = 0, first = at; ; lines++) {
                int start = at;
                int lineEnd = skipLine();
                if (lineEnd == start) {
                    return headers;
                }
                int colon = text.indexOf(':', start);
                require(colon > start
                        && colon < lineEnd
                        && lines < Limits.HEADER_LINES_MAX
                        && lineEnd - first <= Limits.HEADER_BYTES_MAX);
                Header header = Header.named(text, start, colon);
                if (header != null) {
                    headers.add(header, text.substring(colon + 1, lineEnd).strip());
                }
            }
        }

        /** The next place where {@code delimiter} is a line of its own, or the start of the closing one. */
        private int find(String delimiter) {
            for (int found = text.indexOf(delimiter, at);
                    found >= 0 && found < end;
                    found = text.indexOf(delimiter, found + 1)) {
                int after = found + delimiter.length();
                boolean startsLine = found == at || text.charAt(found - 1) == '\n';
                if (startsLine && after < end && (text.charAt(after) <= ' ' || text.startsWith("--", after))) {
                    return found;
                }
            }
            throw ServiceError.INVALID_INPUT.exception();
        }

        private void skipBlanks() {
            while (at < end && text.charAt(at) <= ' ') {
                at++;
            }
        }

        /** Moves past the current line, and returns where its text ended. */
        private int skipLine() {
            int start = at;
            int lineFeed = text.indexOf('\n', start);
            int lineEnd = lineFeed < 0 || lineFeed >= end ? end : lineFeed;
            at = Math.min(end, lineEnd + 1);
            return lineEnd > start && text.charAt(lineEnd - 1) == '\r' ? lineEnd - 1 : lineEnd;
        }
    }
}
