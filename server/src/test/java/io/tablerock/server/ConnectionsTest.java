package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** HTTP itself: pipelining, chunks, early refusals and shutdown. */
class ConnectionsTest extends ServerTestBase {
    private static final String ENTITY = TestServer.entity("p", "r", "");

    @Test
    void pipelinedRequestsAreAnsweredInOrderEvenAfterTheClientStopsSending() throws IOException {
        try (Socket socket = server.connect()) {
            ByteArrayOutputStream requests = new ByteArrayOutputStream();
            for (int i = 0; i < 100; i++) {
                requests.write(server.request("PUT", TestServer.at("p", "r"))
                        .body("{\"n\":" + i + "}")
                        .bytes());
                requests.write(server.request("GET", TestServer.at("p", "r")).bytes());
            }
            requests.writeTo(socket.getOutputStream());
            socket.shutdownOutput();

            InputStream in = new BufferedInputStream(socket.getInputStream());
            for (int i = 0; i < 100; i++) {
                Reply.read(in).expect(204);
                assertThat(Reply.read(in).json().get("n").asInt()).isEqualTo(i);
            }
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void aBodyMayComeInChunksOrAfterAGoAhead() throws IOException {
        String chunks = "5\r\n" + ENTITY.substring(0, 5) + "\r\n" + Integer.toHexString(ENTITY.length() - 5) + "\r\n"
                + ENTITY.substring(5) + "\r\n0\r\n\r\n";
        server.request("POST", "/things")
                .header("Transfer-Encoding", "chunked")
                .body(chunks)
                .send()
                .expect(201);

        try (Socket socket = server.connect()) {
            socket.getOutputStream()
                    .write(server.request("POST", "/things")
                            .header("Expect", "100-continue")
                            .body(ENTITY)
                            .head());
            Reply.read(socket.getInputStream()).expect(100);
            socket.getOutputStream().write(ENTITY.getBytes(UTF_8));
            Reply.read(socket.getInputStream()).expect(409);
        }
    }

    @Test
    void whatIsTooLargeOrMalformedIsRefusedWithoutBeingRead() {
        assertThat(server.request("POST", "/things")
                        .header("Content-Length", "99999999999")
                        .send()
                        .verdict())
                .isEqualTo("413 RequestBodyTooLarge");
        assertThat(server.request("POST", "/things")
                        .header("Transfer-Encoding", "chunked")
                        .body("500000\r\n" + "x".repeat(0x500000))
                        .send()
                        .verdict())
                .isEqualTo("413 RequestBodyTooLarge");
        assertThat(server.request("POST", "/things")
                        .header("Transfer-Encoding", "chunked")
                        .body("zz\r\n")
                        .send()
                        .verdict())
                .isEqualTo("400 InvalidInput");
        assertThat(server.request("POST", "/things")
                        .header("Content-Length", "-1")
                        .send()
                        .verdict())
                .isEqualTo("400 InvalidInput");
        assertThat(server.get("/things?" + "x".repeat(200_000)).verdict()).isEqualTo("400 InvalidInput");
        assertThat(server.request("GET", "/things")
                        .header("x-long", "x".repeat(100_000))
                        .send()
                        .verdict())
                .isEqualTo("400 InvalidInput");
        assertThat(server.keys()).isEmpty();
    }

    @Test
    void largeUploadsWaitForMemoryThatAbandonedOnesGiveBack() throws IOException {
        List<Socket> abandoned = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            abandoned.add(server.connect());
            abandoned
                    .get(i)
                    .getOutputStream()
                    .write(server.request("POST", "/things")
                            .header("Content-Length", "4000000")
                            .body(new byte[10_000])
                            .bytes());
        }
        server.insert("p", "small", "").expect(201);
        CompletableFuture<Reply> large = CompletableFuture.supplyAsync(
                () -> server.insert("p", "large", EntityValuesTest.strings("a", 10, 30_000)));
        for (Socket socket : abandoned) {
            socket.close();
        }

        large.join().expect(201);
    }

    @Test
    void strangersAndBodiesThatNeverComeHoldNoMemory() throws IOException {
        List<Socket> idle = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            TestRequest upload = server.request("POST", "/things")
                    .header("Content-Length", "4000000")
                    .body(new byte[10_000]);
            idle.add(server.connect());
            idle.get(i)
                    .getOutputStream()
                    .write(i % 2 == 0 ? upload.head() : upload.scheme(null).bytes());
        }

        assertThat(Reply.read(idle.get(19).getInputStream()).verdict()).isEqualTo("403 AuthenticationFailed");
        server.insert("p", "large", EntityValuesTest.strings("a", 10, 30_000)).expect(201);
        for (Socket socket : idle) {
            socket.close();
        }
    }

    @Test
    void healthNeedsNoCredentialsAndHeadHasNoBody() throws IOException {
        try (Socket socket = server.connect()) {
            socket.getOutputStream()
                    .write("HEAD /-/health HTTP/1.1\r\nHost: any.example.com\r\n\r\nGET /-/health HTTP/1.0\r\n\r\n"
                            .getBytes(UTF_8));

            Reply.readHead(socket.getInputStream()).expect(200);
            assertThat(Reply.read(socket.getInputStream()).body()).isEqualTo("{\"status\":\"ok\"}");
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void stoppingClosesIdleConnectionsAndFinishesTheRequestUnderWay() throws IOException {
        try (Socket idle = server.connect();
                Socket busy = server.connect()) {
            idle.getOutputStream().write(server.request("GET", "/things").bytes());
            Reply.read(idle.getInputStream());
            busy.getOutputStream()
                    .write(server.request("POST", "/things")
                            .header("Expect", "100-continue")
                            .body(ENTITY)
                            .head());
            Reply.read(busy.getInputStream()).expect(100);

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close);
            assertThat(idle.getInputStream().read()).isEqualTo(-1);
            busy.getOutputStream().write(ENTITY.getBytes(UTF_8));

            Reply.read(busy.getInputStream()).expect(201);
            stopped.join();
        }
    }
}
