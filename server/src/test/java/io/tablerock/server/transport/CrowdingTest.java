package io.tablerock.server.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who must leave when a listener is full, and who is cut off for taking too long. Its limits here are tiny. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrowdingTest {
    private static final String KNOWN = "GET /known HTTP/1.1\r\n\r\n";
    private static final String HALF_SENT = "GET /" + "x".repeat(20_000);
    private static final Duration NEVER = Duration.ofDays(1);

    private final List<Socket> sockets = new ArrayList<>();
    private final CompletableFuture<Void> slowAnswer = new CompletableFuture<>();
    private final Semaphore slowRequests = new Semaphore(0);
    private HttpListener listener;

    @AfterEach
    void stop() throws IOException {
        slowAnswer.complete(null);
        for (Socket socket : sockets) {
            socket.close();
        }
        listener.close();
    }

    @Test
    void aNewcomerDisplacesTheOldestStrangerAndOnlyThenAnIdleClient() throws IOException {
        listen(3, NEVER);
        Socket client = served(KNOWN);
        Socket older = served("GET / HTTP/1.1\r\n\r\n");
        Socket younger = served("GET / HTTP/1.1\r\n\r\n");

        Socket second = served(KNOWN);
        assertThat(older.getInputStream().read()).isEqualTo(-1);
        served(KNOWN);
        assertThat(younger.getInputStream().read()).isEqualTo(-1);
        assertThat(statusAfter(client, KNOWN)).isEqualTo(200);
        served(KNOWN);
        assertThat(second.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aRequestUnderWayIsNeverDisplaced() throws IOException {
        listen(1, NEVER);
        Socket busy = send("GET /known/slow HTTP/1.1\r\n\r\n");
        slowRequests.acquireUninterruptibly();

        assertThat(send("").getInputStream().read()).isEqualTo(-1);
        slowAnswer.complete(null);
        assertThat(statusAfter(busy, "")).isEqualTo(200);
    }

    @Test
    void strangersGiveUpTheirMemoryBeforeAKnownClientDoes() throws IOException {
        listen(100, NEVER);
        Socket client = served(KNOWN);
        client.getOutputStream().write("GET /kno".getBytes(UTF_8));
        Socket stranger = send(HALF_SENT);
        for (int i = 0; i < 50; i++) {
            send(HALF_SENT);
        }

        assertThat(statusAfter(stranger, "")).isEqualTo(503);
        assertThat(statusAfter(client, "wn HTTP/1.1\r\n\r\n")).isEqualTo(200);
    }

    @Test
    void aStreamedBodyOutlastsYoungerRequests() throws IOException {
        listen(100, NEVER);
        Socket restore = send("PUT /known/stream HTTP/1.1\r\nContent-Length: 2\r\n\r\na");
        slowRequests.acquireUninterruptibly();
        List<Socket> others = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            others.add(served(KNOWN));
            others.get(i).getOutputStream().write(HALF_SENT.getBytes(UTF_8));
        }

        assertThat(statusAfter(others.get(0), "")).isEqualTo(503);
        assertThat(statusAfter(restore, "b")).isEqualTo(200);
    }

    @Test
    void heavyRequestsWaitForEachOtherAndLightOnesDoNot() throws IOException {
        listen(100, NEVER);
        String heavy = "GET /known/slow?" + "x".repeat(5000) + " HTTP/1.1\r\n\r\n";
        Socket first = send(heavy);
        slowRequests.acquireUninterruptibly();
        Socket second = send(heavy);

        served(KNOWN);
        assertThat(slowRequests.availablePermits()).isZero();
        slowAnswer.complete(null);
        assertThat(List.of(statusAfter(first, ""), statusAfter(second, ""))).containsOnly(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GET /", "PUT / HTTP/1.1\r\nContent-Length: 5\r\n\r\n"})
    void aClientThatStallsIsCutOff(String opening) throws IOException {
        listen(100, Duration.ofMillis(2));
        Socket stalled = send(opening);

        assertThat(stalled.getInputStream().read()).isEqualTo(-1);
    }

    private void listen(int connections, Duration tick) {
        listener = new HttpListener(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                null,
                new TransportLimits(1, connections, 256 << 10, 1 << 20, tick));
        listener.serve((method, target, headers, peer) -> new Plain(target));
    }

    private Socket send(String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), listener.port());
        sockets.add(socket);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private Socket served(String request) throws IOException {
        Socket socket = send("");
        assertThat(statusAfter(socket, request)).isEqualTo(200);
        return socket;
    }

    private static int statusAfter(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        return Integer.parseInt(
                in.lines().takeWhile(line -> !line.isEmpty()).toList().get(0).substring(9, 12));
    }

    /** Answers with no body, and takes the words in a URL for a credential and for the wish to wait. */
    private final class Plain implements Handling {
        private final String target;

        Plain(String target) {
            this.target = target;
        }

        @Override
        public boolean streamsBody() {
            return target.contains("stream");
        }

        @Override
        public CompletableFuture<Optional<Failure>> screen() {
            return completedFuture(Optional.empty());
        }

        @Override
        public CompletableFuture<Response> answer(Body body) {
            if (!target.contains("slow")) {
                return completedFuture(new Response(200));
            }
            slowRequests.release();
            return slowAnswer.thenApply(ready -> new Response(200));
        }

        @Override
        public CompletableFuture<Response> answer(InputStream body) {
            slowRequests.release();
            return CompletableFuture.supplyAsync(() -> {
                try {
                    body.readAllBytes();
                    return new Response(200);
                } catch (IOException brokenOff) {
                    return new Response(400);
                }
            });
        }

        @Override
        public CompletableFuture<Response> refuse(Failure failure) {
            return completedFuture(new Response(failure.error().status()));
        }

        @Override
        public boolean isAuthenticated() {
            return target.contains("known");
        }

        @Override
        public boolean isRead() {
            return true;
        }

        @Override
        public void finish(Response response) {}
    }
}
