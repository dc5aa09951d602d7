package io.tablerock.protocol.http;

import io.tablerock.protocol.model.ByteWriter;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A response under construction. Header text holds one character for each byte, and no line breaks. */
public final class Response {
    private final int status;
    /** Names and values, in turn. */
    private final List<String> headers = new ArrayList<>(24);

    private Body body = Body.EMPTY;
    private @Nullable Consumer<OutputStream> bodyWriter;

    public Response(int status) {
        this.status = status;
    }

    /** Adds a header, unless {@code value} is null. */
    public Response header(String name, @Nullable String value) {
        if (value != null) {
            headers.add(name);
            headers.add(value);
        }
        return this;
    }

    public int status() {
        return status;
    }

    public List<String> headerNames() {
        return IntStream.range(0, headers.size() / 2)
                .mapToObj(i -> headers.get(2 * i))
                .toList();
    }

    public Body body() {
        return body;
    }

    public Response body(String contentType, ByteWriter content) {
        body = Body.of(content);
        return header("Content-Type", contentType);
    }

    /** A body of any length. The transport runs {@code writer} on a thread that may block; if it throws, the body is cut off. */
    public Response streamedBody(String contentType, Consumer<OutputStream> writer) {
        bodyWriter = writer;
        return header("Content-Type", contentType);
    }

    public @Nullable Consumer<OutputStream> bodyWriter() {
        return bodyWriter;
    }

    /** Appends the status line, the headers and the empty line that ends them. */
    public void writeHead(ByteWriter out) {
        out.latin1("HTTP/1.1 ").latin1(statusText()).put('\r', '\n');
        for (int i = 0; i < headers.size(); i += 2) {
            out.latin1(headers.get(i)).put(':', ' ').latin1(headers.get(i + 1)).put('\r', '\n');
        }
        out.put('\r', '\n');
    }

    /** The batch parsers of the .NET and legacy Java clients fail on a status line that has no reason phrase. */
    private String statusText() {
        return switch (status) {
            case 100 -> "100 Continue";
            case 200 -> "200 OK";
            case 201 -> "201 Created";
            case 202 -> "202 Accepted";
            case 204 -> "204 No Content";
            case 400 -> "400 Bad Request";
            case 401 -> "401 Unauthorized";
            case 403 -> "403 Forbidden";
            case 404 -> "404 Not Found";
            case 405 -> "405 Method Not Allowed";
            case 409 -> "409 Conflict";
            case 412 -> "412 Precondition Failed";
            case 413 -> "413 Request Entity Too Large";
            case 415 -> "415 Unsupported Media Type";
            case 500 -> "500 Internal Server Error";
            case 501 -> "501 Not Implemented";
            case 503 -> "503 Service Unavailable";
            default -> throw new IllegalStateException("no reason phrase for status " + status);
        };
    }
}
