package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.auth.SharedKey;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.Ticks;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.SocketFactory;

/** Speaks HTTP to the development account over bare sockets, so that it can stop at any byte. */
final class Wire {
    private static final AccountKey KEY = new AccountKey(AccountKey.DEVELOPMENT_KEY);
    private static final Pattern CONTENT_LENGTH = Pattern.compile("Content-Length: (\\d+)");
    private static final int PATIENCE_MILLIS = 120_000;

    private final InetSocketAddress address;

    private final SocketFactory sockets;

    Wire(Launch server) {
        this(server, SocketFactory.getDefault());
    }

    Wire(Launch server, SocketFactory sockets) {
        this.address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(server.port()));
        this.sockets = sockets;
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> client) {
        return CompletableFuture.supplyAsync(client, task -> new Thread(task).start());
    }

    /** A signed head, which promises a body of {@code bodyBytes}. A body for {@code $batch} has the boundary {@code B}. */
    static byte[] head(String method, String resource, long bodyBytes) {
        String target = "/" + AccountKey.DEVELOPMENT_ACCOUNT + "/" + resource;
        String type = resource.equals("$batch") ? "multipart/mixed; boundary=B" : "application/json";
        String date = HttpDate.format(Ticks.of(Instant.now()));
        Headers signed = new Headers().add(Header.CONTENT_TYPE, type).add(Header.MS_DATE, date);
        String authorization = SharedKey.FULL.authorization(
                Request.of(method, target, signed, Body.EMPTY), AccountKey.DEVELOPMENT_ACCOUNT, KEY);
        return bytes(
                method + " " + target + " HTTP/1.1\r\nHost: localhost\r\nAccept: application/json\r\nContent-Type: "
                        + type + "\r\nx-ms-date: " + date + "\r\nAuthorization: " + authorization
                        + "\r\nContent-Length: " + bodyBytes + "\r\n\r\n");
    }

    static byte[] request(String method, String resource, String body) {
        return join(head(method, resource, bytes(body).length), bytes(body));
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static byte[] join(byte[] first, byte[] second) {
        return new ByteWriter(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    /** Sends a request on a new connection, reads all of the answer, and returns its status. */
    int status(byte[] request) {
        try (Socket socket = socket()) {
            return status(socket, request);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static int status(Socket socket, byte[] request) throws IOException {
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.getOutputStream().write(request);
        InputStream in = new BufferedInputStream(socket.getInputStream());
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException(head.toString());
            }
            head.append((char) next);
        }
        Matcher length = CONTENT_LENGTH.matcher(head);
        in.skipNBytes(length.find() ? Long.parseLong(length.group(1)) : 0);
        return Integer.parseInt(head.substring(9, 12));
    }

    /** Sends as much as a new connection takes without waiting, and leaves it open and unread. */
    SocketChannel abandon(byte[] bytes) throws IOException {
        SocketChannel channel = connect();
        channel.configureBlocking(false);
        channel.write(ByteBuffer.wrap(bytes));
        return channel;
    }

    String metrics() {
        try (Socket socket = socket()) {
            socket.getOutputStream().write(bytes("GET /-/metrics HTTP/1.0\r\n\r\n"));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Socket socket() throws IOException {
        Socket socket = sockets.createSocket(address.getAddress(), address.getPort());
        socket.setTcpNoDelay(true);
        return socket;
    }

    SocketChannel connect() throws IOException {
        SocketChannel channel = SocketChannel.open();
        // Closing then resets the connection, which frees its port at once.
        channel.setOption(StandardSocketOptions.SO_LINGER, 0);
        channel.connect(address);
        return channel;
    }
}
