package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.Json;
import io.tablerock.protocol.http.Body;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A whole response, of any status. {@code header} finds a header by its name in any case. */
public record Reply(int status, UnaryOperator<@Nullable String> header, Body body) {
    private static final int LINE_BYTES_MAX = 64 * 1024;
    /** Far above any page of Azure's. */
    private static final int BODY_BYTES_MAX = 128 << 20;

    /** Reads a response that is not chunked, from a socket or from inside a batch. */
    static Reply read(InputStream in) throws IOException {
        Matcher statusLine = Pattern.compile("HTTP/1\\.[01] (\\d{3}).*").matcher(readLine(in));
        if (!statusLine.matches()) {
            throw new ProtocolException("the answer is not HTTP");
        }
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = readLine(in); line.contains(":"); line = readLine(in)) {
            String[] nameAndValue = line.split(":", 2);
            headers.put(nameAndValue[0], nameAndValue[1].strip());
        }
        String length = headers.getOrDefault("Content-Length", "");
        byte[] body = readBody(in, length.matches("\\d{1,9}") ? Integer.parseInt(length) : -1);
        return new Reply(Integer.parseInt(statusLine.group(1)), headers::get, Body.of(body));
    }

    /** {@code length} is negative if the body runs to the end of {@code in}. */
    static byte[] readBody(InputStream in, int length) throws IOException {
        if (length < 0 || length > BODY_BYTES_MAX) {
            return in.readNBytes(BODY_BYTES_MAX);
        }
        byte[] body = new byte[length];
        new DataInputStream(in).readFully(body);
        return body;
    }

    /** Whether the same request may fare better later. */
    boolean isTransient() {
        return status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
    }

    public JsonNode json() {
        return Json.read(Arrays.copyOfRange(body.array(), body.offset(), body.offset() + body.length()));
    }

    public String text() {
        return new String(body.array(), body.offset(), body.length(), UTF_8);
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n' && line.length() < LINE_BYTES_MAX; next = in.read()) {
            if (next < 0) {
                throw new ProtocolException("the connection was closed");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
