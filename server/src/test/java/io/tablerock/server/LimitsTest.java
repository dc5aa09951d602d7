package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The limits on a request's shape, just inside and just outside, and the costliest input that stays within them. Those on
 * an entity are in {@link EntityValuesTest}. The heap is capped for every test, and the time here.
 */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static TestServer server;

    @BeforeAll
    static void startServer() {
        server = new TestServer().withTable();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    static Stream<Arguments> justInsideAndJustOutside() {
        return Stream.of(
                limit("request line", 128 << 10, "400 InvalidInput", LimitsTest::withRequestLineOf),
                limit("headers", 64 << 10, "400 InvalidInput", LimitsTest::withHeadersOf),
                limit("header lines", 100, "400 InvalidInput", LimitsTest::withHeaderLines),
                limit(
                        "query parameters",
                        100,
                        "400 InvalidInput",
                        count -> get("/things?" + each(count, i -> "p" + i, "&"))),
                limit(
                        "client request id",
                        1024,
                        "400 InvalidHeaderValue",
                        length -> get("/things").header("x-ms-client-request-id", "x".repeat(length))),
                limit(
                        "selected names",
                        255,
                        "400 InvalidInput",
                        count -> get("/things?$select=" + each(count, i -> "n" + i, ","))),
                limit("selected name", 255, "400 InvalidInput", length -> get("/things?$select=" + "n".repeat(length))),
                limit(
                        "nested nots",
                        400,
                        "400 InvalidInput",
                        depth -> get("/things?$filter=" + "not+".repeat(depth) + "x")),
                limit(
                        "key in a URL",
                        1024,
                        "400 PropertyValueTooLarge",
                        length -> server.request("PUT", TestServer.at("%E2%82%AC".repeat(length), "r"))
                                .body("{}")),
                limit("body", 4 << 20, "413 RequestBodyTooLarge", bytes -> put("{}" + " ".repeat(bytes - 2))),
                limit(
                        "chunked body",
                        4 << 20,
                        "413 RequestBodyTooLarge",
                        bytes -> put(Integer.toHexString(bytes) + "\r\n{}" + " ".repeat(bytes - 2) + "\r\n0\r\n\r\n")
                                .header("Transfer-Encoding", "chunked")),
                limit(
                        "XML depth",
                        16,
                        "400 InvalidInput",
                        depth -> atom("<a>".repeat(depth - 1) + "</a>".repeat(depth - 1))),
                limit("XML elements", 2000, "400 InvalidInput", count -> atom("<a/>".repeat(count - 1))),
                limit(
                        "XML attributes",
                        32,
                        "400 InvalidInput",
                        count -> atom("<a" + each(count, i -> " a" + i + "=''", "") + "/>")),
                limit(
                        "XML namespaces",
                        32,
                        "400 InvalidInput",
                        count -> atom("<a" + each(count, i -> " xmlns:a" + i + "='a'", "") + "/>")),
                limit(
                        "policies",
                        5,
                        "400 InvalidXmlDocument",
                        count -> policies(each(count, i -> policy("p" + i), ""))),
                limit("policy id", 64, "400 InvalidXmlDocument", length -> policies(policy("p".repeat(length)))),
                limit(
                        "CORS rules",
                        5,
                        "400 InvalidXmlDocument",
                        count -> cors(rule("*", "").repeat(count))),
                limit("CORS origins", 64, "400 InvalidXmlNodeValue", count -> cors(rule("o,".repeat(count), ""))),
                limit("CORS origin", 256, "400 InvalidXmlNodeValue", length -> cors(rule("o".repeat(length), ""))),
                limit("CORS headers", 64, "400 InvalidXmlNodeValue", count -> cors(rule("*", "h,".repeat(count)))),
                limit("CORS prefixes", 2, "400 InvalidXmlNodeValue", count -> cors(rule("*", "h*,".repeat(count)))),
                limit(
                        "CORS text",
                        2048,
                        "400 InvalidXmlNodeValue",
                        length -> cors(
                                rule(("o".repeat(200) + ",").repeat(10), "h".repeat(length - 2000 - "GET".length())))),
                limit("batch boundary", 128, "400 InvalidInput", length -> withBoundary("B".repeat(length))),
                limit(
                        "header lines of a part",
                        100,
                        "400 InvalidInput",
                        count -> withPartHeaders(each(count - 2, i -> "a:b", "\r\n"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void justInsideAndJustOutside(String name, int limit, String refusal, IntFunction<TestRequest> request) {
        Reply inside = request.apply(limit).send();

        assertThat(inside.status()).as(inside.body()).isLessThan(300);
        assertThat(request.apply(limit + 1).send().verdict()).isEqualTo(refusal);
    }

    /** Each fills a body with whatever would take the most time or memory for each byte. */
    static Stream<Arguments> costlyInput() {
        String manyParameters = "?" + each(20_000, i -> Integer.toString(i, 36), "&");
        return Stream.of(
                costly(
                        "namespaces",
                        "400 InvalidInput",
                        () -> atom("<a" + each(220_000, i -> " xmlns:a" + i + "='a'", "") + "/>")),
                costly(
                        "attributes",
                        "400 InvalidInput",
                        () -> atom(("<a" + each(9000, i -> " a" + i + "=''", "") + "/>").repeat(50))),
                costly("XML instructions", "400 InvalidInput", () -> atom(each(350_000, i -> "<?a" + i + "?>", ""))),
                costly("XML comments", "204", () -> atom("<!---->".repeat(500_000))),
                costly("XML references", "204", () -> atom("<a>" + "&lt;".repeat(1_000_000) + "</a>")),
                costly(
                        "folded headers",
                        "400 InvalidInput",
                        () -> get("/things").header("x", "\r\n x".repeat(30_000))),
                costly(
                        "trailers",
                        "400 InvalidInput",
                        () -> put("2\r\n{}\r\n0\r\n" + "a:\r\n".repeat(30_000) + "\r\n")
                                .header("Transfer-Encoding", "chunked")),
                costly(
                        "tiny chunks",
                        "204",
                        () -> put("2\r\n{}\r\n" + "1\r\n \r\n".repeat(200_000) + "0\r\n\r\n")
                                .header("Transfer-Encoding", "chunked")),
                costly(
                        "ORs of keys",
                        "200",
                        () -> get("/things?$filter=" + each(5000, i -> "RowKey+eq+'" + i + "'", "+or+"))),
                costly(
                        "ANDs of ORs",
                        "200",
                        () -> get("/things?$filter="
                                + each(2000, i -> "(PartitionKey+eq+'" + i + "'+or+RowKey+ne+'" + i + "')", "+and+"))),
                costly("nested JSON", "400 InvalidInput", () -> put("{\"a\":".repeat(800_000))),
                costly(
                        "JSON nulls",
                        "400 TooManyProperties",
                        () -> put("{" + each(250_000, i -> "\"a" + i + "\":null", ",") + "}")),
                costly(
                        "JSON annotations",
                        "204",
                        () -> put("{" + each(200_000, i -> "\"odata." + i + "\":0", ",") + "}")),
                costly("a long number", "400 InvalidInput", () -> put("{\"a\":" + "9".repeat(4_000_000) + "}")),
                costly(
                        "near boundaries",
                        "400 InvalidInput",
                        () -> TestBatch.request(server, "--B\r\n" + "--Bx\n".repeat(800_000))),
                costly(
                        "repeated headers",
                        "400 InvalidInput",
                        () -> withPartHeaders(each(90, i -> "Prefer:" + "x".repeat(40_000), "\r\n"))),
                costly("parameters of parts", "400 InvalidInput", () -> {
                    TestBatch batch = new TestBatch();
                    IntStream.range(0, 50)
                            .forEach(i -> batch.add("PUT", TestServer.at("p", "r" + i) + manyParameters, "{}"));
                    return batch.to(server);
                }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void costlyInput(String name, String verdict, Supplier<TestRequest> request) {
        assertThat(request.get().send().verdict()).isEqualTo(verdict);
    }

    private static Arguments limit(String name, int limit, String refusal, IntFunction<TestRequest> request) {
        return Arguments.of(name, limit, refusal, request);
    }

    private static Arguments costly(String name, String verdict, Supplier<TestRequest> request) {
        return Arguments.of(name, verdict, request);
    }

    private static String each(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static TestRequest get(String resource) {
        return server.request("GET", resource);
    }

    private static TestRequest put(String body) {
        return server.request("PUT", TestServer.at("p", "r")).body(body);
    }

    private static TestRequest withRequestLineOf(int bytes) {
        int bare = linesOf(get("/things?")).findFirst().orElseThrow().length();
        return get("/things?" + "x".repeat(bytes - bare));
    }

    /** Line breaks do not count. */
    private static TestRequest withHeadersOf(int bytes) {
        int bare = linesOf(get("/things").header("x", ""))
                .skip(1)
                .mapToInt(String::length)
                .sum();
        return get("/things").header("x", "x".repeat(bytes - bare));
    }

    private static TestRequest withHeaderLines(int count) {
        TestRequest request = get("/things");
        long bare = linesOf(request).skip(1).takeWhile(line -> !line.isEmpty()).count();
        LongStream.range(bare, count).forEach(i -> request.header("x" + i, "x"));
        return request;
    }

    private static Stream<String> linesOf(TestRequest request) {
        return new String(request.head(), UTF_8).lines();
    }

    private static TestRequest withBoundary(String boundary) {
        return TestBatch.request(server, new TestBatch().text().replace("--B", "--" + boundary))
                .header("Content-Type", "multipart/mixed; boundary=" + boundary);
    }

    private static TestRequest withPartHeaders(String lines) {
        return new TestBatch().add("PUT", TestServer.at("p", "r"), "{}", lines).to(server);
    }

    private static TestRequest atom(String content) {
        return put("<entry>" + content + "</entry>")
                .header("x-ms-version", "2013-08-15")
                .header("Content-Type", "application/atom+xml");
    }

    private static String policy(String id) {
        return "<SignedIdentifier><Id>" + id + "</Id></SignedIdentifier>";
    }

    private static TestRequest policies(String content) {
        return server.request("PUT", "/things?comp=acl").body("<SignedIdentifiers>" + content + "</SignedIdentifiers>");
    }

    private static String rule(String origins, String headers) {
        return "<CorsRule><AllowedMethods>GET</AllowedMethods><AllowedOrigins>" + origins
                + "</AllowedOrigins><AllowedHeaders>" + headers
                + "</AllowedHeaders><MaxAgeInSeconds>5</MaxAgeInSeconds></CorsRule>";
    }

    private static TestRequest cors(String rules) {
        return server.request("PUT", "/?restype=service&comp=properties")
                .body("<StorageServiceProperties><Cors>" + rules + "</Cors></StorageServiceProperties>");
    }
}
