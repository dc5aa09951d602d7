package io.tablerock.server;

import java.util.stream.Stream;

/** The body of a batch, framed as the documentation shows it. */
final class TestBatch {
    private final StringBuilder parts = new StringBuilder();

    TestBatch add(String method, String resource, String body, String... headers) {
        parts.append("--C\r\nContent-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n");
        parts.append(method + " http://host/" + TestServer.DEVELOPMENT + resource
                + " HTTP/1.1\r\nContent-Type: application/json\r\nAccept: application/json\r\n");
        Stream.of(headers).forEach(header -> parts.append(header + "\r\n"));
        parts.append("\r\n" + body + "\r\n");
        return this;
    }

    TestBatch insert(String partitionKey, String rowKey, String members) {
        return add("POST", "/things", TestServer.entity(partitionKey, rowKey, members), "Prefer: return-no-content");
    }

    String text() {
        return "--B\r\nContent-Type: multipart/mixed; boundary=C\r\n\r\n" + parts + "--C--\r\n--B--\r\n";
    }

    /** The parts with no changeset around them, which is how a read is sent. */
    String withoutChangeset() {
        return parts.toString().replace("--C", "--B") + "--B--\r\n";
    }

    TestRequest to(TestServer server) {
        return request(server, text());
    }

    static TestRequest request(TestServer server, String body) {
        return server.request("POST", "/$batch")
                .header("Content-Type", "multipart/mixed; boundary=B")
                .body(body);
    }
}
