package io.tablerock.cli;

import static io.tablerock.cli.Wire.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Requests as small and as large as they come, and the table that they need. */
final class Load {
    static final String SMALL_ENTITY = "load(PartitionKey='small',RowKey='r')";

    /** Enough to fill a page. */
    private static final int LARGE_ENTITIES = 4;

    private Load() {}

    /** Each large entity is near 1 MiB by Azure's count, and three times that as text. */
    static void prepare(Wire wire) {
        assertThat(wire.status(request("POST", "Tables", "{\"TableName\":\"load\"}")))
                .isEqualTo(201);
        for (int row = 0; row < LARGE_ENTITIES; row++) {
            assertThat(wire.status(request("PUT", largeEntity(row), strings(15, "\u20ac".repeat(32_000)))))
                    .isEqualTo(204);
        }
    }

    static byte[] page() {
        return request("GET", "load()", "");
    }

    static byte[] largeRead() {
        return request("GET", largeEntity(0), "");
    }

    static byte[] batchedRead() {
        return request(
                "POST",
                "$batch",
                "--B\r\n\r\nGET " + largeEntity(0) + " HTTP/1.1\r\nAccept: application/json\r\n\r\n--B--");
    }

    /** Just under 4 MiB. */
    static byte[] largeBatch() {
        String entity = strings(2, "x".repeat(20_000));
        String parts = IntStream.range(0, 100)
                .mapToObj(row -> "--C\r\n\r\nPUT load(PartitionKey='writes',RowKey='" + row
                        + "') HTTP/1.1\r\nContent-Type: application/json\r\n\r\n" + entity + "\r\n")
                .collect(Collectors.joining());
        return request(
                "POST",
                "$batch",
                "--B\r\nContent-Type: multipart/mixed; boundary=C\r\n\r\n" + parts + "--C--\r\n--B--");
    }

    /** As many terms as a URL can hold. */
    static byte[] longFilter() {
        return request("GET", "load()?$filter=" + "z+or+".repeat(25_000) + "z", "");
    }

    static void expectSmallRequestsServed(Wire wire) {
        assertThat(wire.status(request("PUT", SMALL_ENTITY, "{}"))).isEqualTo(204);
        assertThat(wire.status(request("GET", SMALL_ENTITY, ""))).isEqualTo(200);
    }

    private static String largeEntity(int row) {
        return "load(PartitionKey='large',RowKey='" + row + "')";
    }

    static String strings(int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(i -> "\"a" + i + "\":\"" + value + "\"")
                .collect(Collectors.joining(",", "{", "}"));
    }
}
