package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a body may hold, and how it reads back. */
class EntityValuesTest extends ServerTestBase {
    private static final String ROW = TestServer.at("p", "r");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                     | 2147483647                             |          | 2147483647
                     | -2147483649                            |          | -2147483649.0
                     | 3.0                                    |          | 3.0
                     | -0.0                                   |          | 0.0
                     | 1e3                                    |          | 1000.0
                     | 123456789012345.12                     |          | 123456789012345.12
                     | 1.7976931348623157e308                 |          | 1.7976931348623157E+308
                     | "2020-01-01T00:00:00Z"                 |          | "2020-01-01T00:00:00Z"
                     | " \\"\\\\\\n\\u0000é\\ud83d "          |          | " \\"\\\\\\n\\u0000\\u00e9\\ud83d "
                     | "😀"                                   |          | "\\ud83d\\ude00"
            String   | ""                                     |          | ""
            Boolean  | "False"                                |          | false
            Int32    | "-12"                                  |          | -12
            Int64    | "-9223372036854775808"                 | Int64    | "-9223372036854775808"
            Int64    | 9007199254740993                       | Int64    | "9007199254740993"
            Double   | 1                                      |          | 1.0
            Double   | "3.14"                                 |          | 3.14
            Double   | "NaN"                                  | Double   | "NaN"
            Double   | "-Infinity"                            | Double   | "-Infinity"
            DateTime | "9999-12-31T23:59:59.9999999Z"         | DateTime | "9999-12-31T23:59:59.9999999Z"
            DateTime | "2020-01-01T01:00:05.200+01:00"        | DateTime | "2020-01-01T00:00:05.2Z"
            Guid     | "ABCDEF00-0000-0000-0000-00000000000F" | Guid     | "abcdef00-0000-0000-0000-00000000000f"
            Binary   | "AP8="                                 | Binary   | "AP8="
            Binary   | ""                                     | Binary   | ""
            """)
    void valuesReadBackExactly(String sentType, String sent, String readType, String read) {
        String expectedEnd = "Z\"," + (readType == null ? "" : annotation(readType) + ",") + "\"x\":" + read + "}";

        assertThat(server.insert("p", "r", member(sentType, sent)).expect(201).body())
                .endsWith(expectedEnd);
        assertThat(server.get(ROW).body()).endsWith(expectedEnd);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                     | [1]                                    | InvalidInput
                     | {}                                     | InvalidInput
                     | 1e999                                  | InvalidInput
                     | NaN                                    | InvalidInput
                     | 1,"x":2                                | DuplicatePropertiesSpecified
                     | 1,"RowKey":"s"                         | DuplicatePropertiesSpecified
                     | 1,"1y":2                               | PropertyNameInvalid
                     | 1,"a-b":2                              | PropertyNameInvalid
                     | 1,"":2                                 | PropertyNameInvalid
            Decimal  | "1"                                    | InvalidInput
            String   | 5                                      | InvalidInput
            Boolean  | "yes"                                  | InvalidInput
            Boolean  | 1                                      | InvalidInput
            Int32    | 2147483648                             | InvalidInput
            Int32    | 1.5                                    | InvalidInput
            Int32    | "٣"                                    | InvalidInput
            Int64    | "9223372036854775808"                  | InvalidInput
            Double   | "13e7705"                              | InvalidInput
            Double   | "1d"                                   | InvalidInput
            DateTime | "yesterday"                            | InvalidInput
            DateTime | "1600-12-31T23:59:59.9999999Z"         | OutOfRangeInput
            Guid     | "1-1-1-1-1"                            | InvalidInput
            Binary   | "AP8"                                  | InvalidInput
            Binary   | 1234                                   | InvalidInput
            """)
    void badValuesAreRefusedAndStoreNothing(String type, String value, String code) {
        assertThat(server.insert("p", "r", member(type, value)).verdict()).isEqualTo("400 " + code);
        assertThat(server.keys()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                           | InvalidInput
            []                                           | InvalidInput
            {"PartitionKey":"p","RowKey":"r"             | InvalidInput
            {"PartitionKey":"p","RowKey":"r"}{}          | InvalidInput
            {"PartitionKey":"p"}                         | PropertiesNeedValue
            {"PartitionKey":null,"RowKey":"r"}           | PropertiesNeedValue
            {"PartitionKey":1,"RowKey":"r"}              | InvalidInput
            {"PartitionKey":"a/b","RowKey":"r"}          | OutOfRangeInput
            {"PartitionKey":"p","RowKey":"a#"}           | OutOfRangeInput
            {"PartitionKey":"p","RowKey":"\\ud800"}      | OutOfRangeInput
            {"PartitionKey":"p\\u0000","RowKey":"r"}     | OutOfRangeInput
            {"PartitionKey":"p","RowKey":"\\u009f"}      | OutOfRangeInput
            """)
    void badBodiesAreRefused(String body, String code) {
        assertThat(server.request("POST", "/things").body(body).send().verdict())
                .isEqualTo("400 " + code);
    }

    @Test
    void nullsTimestampsAndMetadataAreDroppedAndAnnotationsMayStandAnywhere() {
        server.insert(
                        "p",
                        "r",
                        "\"b@odata.type\":\"Edm.Int64\",\"n\":null,\"odata.etag\":\"x\",\"Timestamp\":\"2001-01-01T00:00:00Z\",\"B\":1,\"b\":\"2\",\"\u540d\":true")
                .expect(201);

        assertThat(server.get(ROW).body())
                .doesNotContain("2001-", "\"n\"")
                .endsWith("\"b@odata.type\":\"Edm.Int64\",\"b\":\"2\",\"B\":1,\"\\u540d\":true}");
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                limit(1024, "PropertyValueTooLarge", length -> TestServer.entity("\u20ac".repeat(length), "r", "")),
                limit(1024, "PropertyValueTooLarge", length -> TestServer.entity("p", "r".repeat(length), "")),
                limit(
                        255,
                        "PropertyNameTooLong",
                        length -> TestServer.entity("p", "r", "\"" + "\u540d".repeat(length) + "\":1")),
                limit(
                        32_768,
                        "PropertyValueTooLarge",
                        length -> TestServer.entity("p", "r", member(null, "\"" + "\u20ac".repeat(length) + "\""))),
                limit(
                        65_536,
                        "PropertyValueTooLarge",
                        length -> TestServer.entity(
                                "p",
                                "r",
                                member("Binary", "\"" + Base64.getEncoder().encodeToString(new byte[length]) + "\""))),
                limit(252, "TooManyProperties", count -> TestServer.entity("p", "r", strings("a", count, 1))),
                // 8 for the entity and its keys, 15 strings of 65,556 with their names, and 14 for the last one's.
                limit(
                        32_607,
                        "EntityTooLarge",
                        length -> TestServer.entity(
                                "p",
                                "r",
                                strings("a", 15, 32_768) + "," + member(null, "\"" + "x".repeat(length) + "\""))));
    }

    @ParameterizedTest(name = "{0}, then {1}")
    @MethodSource
    void limits(int greatest, String code, IntFunction<String> body) {
        assertThat(server.request("POST", "/things")
                        .body(body.apply(greatest + 1))
                        .send()
                        .verdict())
                .isEqualTo("400 " + code);
        Reply inserted = server.request("POST", "/things")
                .body(body.apply(greatest))
                .send()
                .expect(201);
        assertThat(server.get(inserted.header("Location")
                                .substring(server.baseUrl().length()))
                        .body())
                .isEqualTo(inserted.body());
    }

    @Test
    void aMergeMayNotGrowAnEntityPastTheLimits() {
        String etag =
                server.insert("p", "r", strings("a", 12, 32_768)).expect(201).header("ETag");

        assertThat(server.request("MERGE", ROW)
                        .body("{" + strings("b", 241, 1) + "}")
                        .send()
                        .verdict())
                .isEqualTo("400 TooManyProperties");
        assertThat(server.request("MERGE", ROW)
                        .body("{" + strings("b", 4, 32_768) + "}")
                        .send()
                        .verdict())
                .isEqualTo("400 EntityTooLarge");
        assertThat(server.get(ROW).header("ETag")).isEqualTo(etag);
    }

    static String strings(String prefix, int count, int length) {
        return IntStream.range(0, count)
                .mapToObj(i -> "\"%s%03d\":\"%s\"".formatted(prefix, i, "x".repeat(length)))
                .collect(Collectors.joining(","));
    }

    private static Arguments limit(int greatest, String code, IntFunction<String> body) {
        return Arguments.of(greatest, code, body);
    }

    private static String member(String type, String json) {
        return "\"x\":" + json + (type == null ? "" : "," + annotation(type));
    }

    private static String annotation(String type) {
        return "\"x@odata.type\":\"Edm." + type + "\"";
    }
}
