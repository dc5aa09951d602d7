package io.tablerock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                        | double int long none text true
            x eq 3                                    | double int long
            x eq 3L                                   | double long
            x eq 3.0 and x eq 3d and x eq 30E-1       | double
            x ne 3                                    | text true
            x lt 3L                                   | int text true
            not (x eq 3)                              | none text true
            x                                         | true
            not x and x ne ''                         | double int long text
            '3' eq x                                  | text
            x eq'3'or(x eq TRUE)                      | text true
            RowKey eq 'int' or false and x eq '3'     | int
            (RowKey eq 'int' or true) and x eq '3'    | text
            Timestamp gt datetime'0001-01-01T00:00:00' and RowKey gt 'text' | true
            """)
    void filters(String filter, String rowKeys) {
        Map.of(
                        "int",
                        "3",
                        "long",
                        "\"3\",\"x@odata.type\":\"Edm.Int64\"",
                        "double",
                        "3.0",
                        "text",
                        "\"3\"",
                        "true",
                        "true",
                        "none",
                        "null")
                .forEach((row, value) -> server.insert("", row, "\"x\":" + value));

        assertThat(String.join(" ", query(filter).expect(200).keys()).replace("/", ""))
                .isEqualTo(rowKeys);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            aaa bbb ccc                  | 400 | Syntax error at position 7 in 'aaa bbb ccc'.
            a EQ 1                       | 400 | Syntax error at position 4
            a eq                         | 400 | Syntax error at position 4
            (a eq 1                      | 400 | Syntax error at position 7
            a eq 1 and                   | 400 | Syntax error
            a == 1                       | 400 | Syntax error
            a eq 'open                   | 400 | There is an unterminated string literal
            a eq 2147483648              | 400 | Unrecognized 'Edm.Int32' literal '2147483648'
            a eq 1.5L                    | 400 | Unrecognized 'Edm.Int64' literal
            a eq guid'1'                 | 400 | Unrecognized 'Edm.Guid' literal
            a eq X'abc'                  | 400 | Unrecognized 'Edm.Binary' literal
            a eq datetime'soon'          | 400 | Unrecognized 'Edm.DateTime' literal
            a eq null                    | 400 | One of the request inputs is not valid.
            5                            | 400 | One of the request inputs is not valid.
            (PartitionKey) and (a eq 1)  | 400 | A binary operator with incompatible types was detected. Found operand types 'Edm.String' and 'Edm.Boolean' for operator kind 'And'.
            RowKey eq 1                  | 400 | A binary operator with incompatible types
            Timestamp gt '2020'          | 400 | A binary operator with incompatible types
            not a eq 1                   | 400 | A binary operator with incompatible types
            a eq b                       | 501 | The requested operation is not implemented
            1 eq 2                       | 501 | The requested operation is not implemented
            startswith(a, 'b')           | 501 | The requested operation is not implemented
            a add 1 eq 2                 | 501 | The requested operation is not implemented
            """)
    void badFilters(String filter, int status, String message) {
        assertThat(query(filter).expect(status).message()).startsWith(message);
    }

    @Test
    void filtersMayBeLongAndDeepWithinTheirLimit() {
        server.insert("p", "r", "\"x\":4999");

        assertThat(query(IntStream.range(0, 5000).mapToObj(i -> "x eq " + i).collect(Collectors.joining(" or ")))
                        .keys())
                .hasSize(1);
        assertThat(query("(".repeat(400) + "x gt 0" + " and true)".repeat(400)).keys())
                .hasSize(1);
        assertThat(query("(".repeat(401) + "x gt 0" + ")".repeat(401)).verdict())
                .isEqualTo("400 InvalidInput");
        assertThat(query("not ".repeat(20_000) + "x").verdict()).isEqualTo("400 InvalidInput");
    }

    @ParameterizedTest
    @CsvSource({
        "$top=0, 200",
        "$top=1000, 200",
        "$top=1001, 400 InvalidInput",
        "$top=-1, 400 InvalidInput",
        "$top=x, 400 InvalidInput",
        "$top=1&$top=2, 400 InvalidInput",
        "$select=&$filter=, 200",
        "$select=a%20b, 400 InvalidInput",
        "$orderby=x, 501 NotImplemented",
        "$skip=1, 501 NotImplemented",
        "$other=1, 400 InvalidInput",
        "NextPartitionKey=abc, 400 InvalidInput",
        "NextPartitionKey=1!4!AA--, 400 InvalidInput",
        "NextPartitionKey=1!4!4g--, 400 InvalidInput",
        "NextRowKey=1!4!YQ--, 400 InvalidInput",
        "NextPartitionKey=1!4!YQ--, 200"
    })
    void options(String query, String verdict) {
        assertThat(server.get("/things?" + query).verdict()).isEqualTo(verdict);
    }

    @Test
    void selectLeavesOutEvenTheKeysAndFillsGapsWithNull() {
        server.insert("p", "r", "\"a\":1,\"b\":2,\"c\":3");

        assertThat(server.get("/things?$select=c,+missing,a,c,RowKey,odata.etag")
                        .json()
                        .at("/value/0")
                        .toString())
                .matches("\\{\"odata.etag\":\".*\",\"c\":3,\"missing\":null,\"a\":1,\"RowKey\":\"r\"}");
        assertThat(server.get("/things?$select=*").json().at("/value/0").size()).isEqualTo(7);
    }

    @Test
    void pagesEndAtAThousandRowsAndResumePastADeletedOne() {
        for (int batch = 0; batch < 11; batch++) {
            TestBatch inserts = new TestBatch();
            IntStream.range(100 * batch, 100 * batch + 100)
                    .forEach(row -> inserts.insert("Smith", "%04d".formatted(row), ""));
            inserts.to(server).send();
        }
        Reply first = server.get("/things()?");
        server.request("DELETE", TestServer.at("Smith", "1000"))
                .header("If-Match", "*")
                .send()
                .expect(204);
        Reply second = server.get("/things()?" + first.continuation());

        assertThat(first.keys()).hasSize(1000).isSorted();
        assertThat(first.header("x-ms-continuation-NextPartitionKey")).isEqualTo("1!8!U21pdGg-");
        assertThat(second.keys()).hasSize(99).startsWith("Smith/1001");
        assertThat(second.continuation()).isEmpty();

        String longSelection =
                IntStream.range(0, 255).mapToObj(i -> "n".repeat(250) + i).collect(Collectors.joining(","));
        Reply wide = server.get("/things?$select=" + longSelection).expect(200);
        assertThat(wide.body().length()).isLessThan(7 << 20);
        assertThat(server.get("/things?" + wide.continuation()).keys())
                .startsWith("Smith/%04d".formatted(wide.json().get("value").size()));
    }

    @Test
    void pagesOfLargeEntitiesEndEarly() {
        IntStream.range(0, 12)
                .forEach(row -> server.insert("p", "r" + row, EntityValuesTest.strings("a", 15, 32_768))
                        .expect(201));

        Reply first = server.get("/things?");
        assertThat(first.keys()).hasSize(9);
        assertThat(server.get("/things?" + first.continuation()).keys()).hasSize(3);
    }

    private Reply query(String filter) {
        return server.get("/things()?$filter=" + URLEncoder.encode(filter, UTF_8));
    }

    @Test
    void rowsOfDifferentShapesInOnePageReadAsTheyDoAlone() {
        List<String> shapes = List.of(
                "\"a\":1.5,\"b\":1",
                "\"a\":\"NaN\",\"a@odata.type\":\"Edm.Double\",\"c\":1",
                "\"a\":2.5",
                "\"a\":\"x\",\"b\":true",
                "",
                "\"b\":\"x\"");
        IntStream.range(0, shapes.size()).forEach(i -> server.insert("p" + i / 2, "r" + i, shapes.get(i)));
        String full = "?$format=application/json;odata=fullmetadata";

        JsonNode rows = server.get("/things" + full).json().get("value");
        for (int i = 0; i < shapes.size(); i++) {
            assertThat(rows.get(i))
                    .isEqualTo(((ObjectNode) server.get(TestServer.at("p" + i / 2, "r" + i) + full)
                                    .json())
                            .without("odata.metadata"));
        }
    }
}
