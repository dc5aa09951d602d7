package io.tablerock.cli.client;

import io.tablerock.protocol.model.ByteWriter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * Sends a body of any size while listening for the answer. Both of Java's HTTP clients send all of a body first, so when
 * a server refuses early and hangs up, they report a broken pipe and lose its reason.
 */
final class StreamedPut {
    private static final int CHUNK_BYTES = 128 * 1024;

    private StreamedPut() {}

    /** An {@link IOException} comes from reading {@code content}. The server then sees a request that never ends. */
    static Reply send(ServiceClient service, ServiceRequest request, InputStream content) throws IOException {
        URI target = URI.create(service.connection().urlOf(request.resource()));
        ByteWriter head = new ByteWriter(512)
                .latin1("PUT " + target.getRawPath() + " HTTP/1.1\r\nHost: " + target.getRawAuthority() + "\r\n");
        service.signedHeaders(request).forEach((name, value) -> head.latin1(name + ": " + value + "\r\n"));
        head.latin1("Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n");

        AtomicReference<@Nullable IOException> unreadable = new AtomicReference<>();
        try (Socket socket = connect(target, service.proxy())) {
            socket.getOutputStream().write(head.toArray());
            Thread sender = new Thread(() -> sendChunks(content, socket, unreadable));
            sender.setDaemon(true);
            sender.start();
            return Reply.read(new BufferedInputStream(socket.getInputStream()));
        } catch (IOException lost) {
            IOException cause = unreadable.get();
            if (cause != null) {
                throw cause;
            }
            throw service.unreachable(lost);
        }
    }

    private static void sendChunks(
            InputStream content, Socket socket, AtomicReference<@Nullable IOException> unreadable) {
        byte[] data = new byte[CHUNK_BYTES];
        ByteWriter chunk = new ByteWriter(CHUNK_BYTES + 16);
        try {
            for (int length = 1; length > 0; ) {
                try {
                    length = Math.max(0, content.read(data));
                } catch (IOException failure) {
                    unreadable.set(failure);
                    socket.close();
                }
                chunk.truncate(0)
                        .latin1(Integer.toHexString(length))
                        .put('\r', '\n')
                        .put(data, 0, length)
                        .put('\r', '\n');
                socket.getOutputStream().write(chunk.array(), 0, chunk.length());
            }
        } catch (IOException hungUp) {
            // The thread that reads the answer finds out why.
        }
    }

    private static Socket connect(URI target, Proxy proxy) throws IOException {
        boolean secure = target.getScheme().equalsIgnoreCase("https");
        URL url = target.toURL();
        int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
        Socket socket = new Socket(proxy);
        socket.setKeepAlive(true);
        socket.connect(
                proxy.type() == Proxy.Type.DIRECT
                        ? new InetSocketAddress(url.getHost(), port)
                        : InetSocketAddress.createUnresolved(url.getHost(), port),
                ServiceClient.CONNECT_MILLIS_MAX);
        if (!secure) {
            return socket;
        }
        SSLSocket tls = (SSLSocket)
                HttpsURLConnection.getDefaultSSLSocketFactory().createSocket(socket, url.getHost(), port, true);
        SSLParameters checkingTheName = tls.getSSLParameters();
        checkingTheName.setEndpointIdentificationAlgorithm("HTTPS");
        tls.setSSLParameters(checkingTheName);
        return tls;
    }
}
