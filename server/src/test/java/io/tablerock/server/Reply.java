package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A response, or a part of the response to a batch. */
record Reply(int status, Map<String, String> headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    static Reply read(InputStream in) throws IOException {
        Reply head = readHead(in);
        return new Reply(head.status, head.headers, new String(head.readBody(in), UTF_8));
    }

    /** The body that follows this head, whether it has a length or comes in chunks. */
    byte[] readBody(InputStream in) throws IOException {
        if (!headers.containsKey("Transfer-Encoding")) {
            return in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        int length;
        do {
            length = Integer.parseInt(readThrough(in, "\r\n").strip(), 16);
            whole.write(in.readNBytes(length));
            readThrough(in, "\r\n");
        } while (length > 0);
        return whole.toByteArray();
    }

    static Reply readHead(InputStream in) throws IOException {
        return parse(readThrough(in, "\r\n\r\n"));
    }

    private static String readThrough(InputStream in, String end) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf(end, text.length() - end.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException(text.toString());
            }
            text.append((char) next);
        }
        return text.toString();
    }

    private static Reply parse(String message) {
        String[] headAndBody = message.split("\r\n\r\n", 2);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headAndBody[0]
                .lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .forEach(header -> assertThat(headers.put(header[0], header[1])).isNull());
        return new Reply(Integer.parseInt(message.substring(9, 12)), headers, headAndBody[1].strip());
    }

    Reply expect(int expectedStatus) {
        assertThat(status).as(body).isEqualTo(expectedStatus);
        return this;
    }

    /** The status, and the error code after it if there is one: {@code 204}, or {@code 404 TableNotFound}. */
    String verdict() {
        if (status < 400) {
            return String.valueOf(status);
        }
        assertThat(body).containsPattern("code(\":\"|>)" + header("x-ms-error-code") + "[\"<]");
        return status + " " + header("x-ms-error-code");
    }

    String message() {
        return json().at("/odata.error/message/value")
                .asText()
                .lines()
                .findFirst()
                .orElseThrow();
    }

    String header(String name) {
        return headers.get(name);
    }

    JsonNode json() {
        try {
            return JSON.readTree(body);
        } catch (IOException malformed) {
            throw new AssertionError(body, malformed);
        }
    }

    List<String> keys() {
        return json().get("value")
                .valueStream()
                .map(row -> row.has("TableName")
                        ? row.get("TableName").asText()
                        : row.get("PartitionKey").asText() + "/"
                                + row.get("RowKey").asText())
                .toList();
    }

    /** The query parameters that ask for the next page, each after an ampersand; empty on the last page. */
    String continuation() {
        return Stream.of("NextPartitionKey", "NextRowKey", "NextTableName")
                .filter(name -> header("x-ms-continuation-" + name) != null)
                .map(name -> "&" + name + "=" + TestServer.encode(header("x-ms-continuation-" + name)))
                .collect(Collectors.joining());
    }

    List<Reply> parts() {
        expect(202);
        return Pattern.compile("(?s)HTTP/1\\.1 \\d{3}.*?(?=\r\n--)")
                .matcher(body)
                .results()
                .map(part -> parse(part.group()))
                .toList();
    }
}
