package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntityOperationsTest extends ServerTestBase {
    private static final String ROW = TestServer.at("p", "r");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PUT    |           | 204                             | 204
            MERGE  |           | 204                             | 204
            DELETE |           | 400 MissingRequiredHeader       | 400 MissingRequiredHeader
            PUT    | *         | 204                             | 404 ResourceNotFound
            PATCH  | current   | 204                             | 404 ResourceNotFound
            DELETE | current   | 204                             | 404 ResourceNotFound
            PUT    | padded    | 204                             | 404 ResourceNotFound
            MERGE  | w/"wrong" | 412 UpdateConditionNotSatisfied | 404 ResourceNotFound
            DELETE | stale     | 412 UpdateConditionNotSatisfied | 404 ResourceNotFound
            PUT    | "strong"  | 400 InvalidInput                | 400 InvalidInput
            """)
    void ifMatch(String method, String condition, String whenPresent, String whenMissing) {
        String stale = server.insert("p", "r", "").header("ETag");
        server.now.updateAndGet(time -> time.plusMillis(1500));
        String current = server.request("PUT", ROW).body("{}").send().header("ETag");
        String header = condition == null
                ? null
                : Map.of(
                                "current",
                                current,
                                "stale",
                                stale,
                                "padded",
                                current.replace("%3A", ":").replace(".5Z", ".5000000Z"))
                        .getOrDefault(condition, condition);

        assertThat(server.request(method, TestServer.at("p", "missing"))
                        .header("If-Match", header)
                        .body("{}")
                        .send()
                        .verdict())
                .isEqualTo(whenMissing);
        assertThat(server.request(method, ROW)
                        .header("If-Match", header)
                        .body("{}")
                        .send()
                        .verdict())
                .isEqualTo(whenPresent);
        assertThat(current.equals(server.get(ROW).header("ETag")))
                .as("unchanged")
                .isEqualTo(!whenPresent.equals("204"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MERGE |             | 204                       | "a":"new","b":2,"c":3}
            PATCH |             | 204                       | "a":"new","b":2,"c":3}
            POST  | MERGE       | 204                       | "a":"new","b":2,"c":3}
            PUT   |             | 204                       | "a":"new","c":3}
            POST  | PUT         | 204                       | "a":"new","c":3}
            PUT   | MERGE       | 400 XMethodNotUsingPost   | "b":2,"a":1}
            POST  | GET         | 400 XMethodIncorrectValue | "b":2,"a":1}
            POST  | MERGE,MERGE | 400 XMethodIncorrectCount | "b":2,"a":1}
            """)
    void mergeKeepsWhatIsNotSentAndReplaceDropsIt(String method, String tunnelled, String verdict, String properties) {
        server.insert("p", "r", "\"b\":2,\"a\":1");

        assertThat(server.request(method, ROW)
                        .header("X-HTTP-Method", tunnelled)
                        .body("{\"RowKey\":\"ignored\",\"c\":3,\"b\":null,\"a\":\"new\"}")
                        .send()
                        .verdict())
                .isEqualTo(verdict);
        assertThat(server.get(ROW).body()).endsWith("Z\"," + properties);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", "it's", "''", "a,b=c)", "',RowKey='x", "100% +&;", "{braces}", "\u00e9\ud83d\ude00"})
    void awkwardKeysWorkInUrlsLinksAndContinuations(String key) {
        String quoted = TestServer.encode(key.replace("'", "''"));
        server.request("PUT", TestServer.at(quoted, quoted)).body("{}").send().expect(204);
        String location = server.insert(key, key + "2", "").header("Location");

        assertThat(location).doesNotContain("{", " ");
        assertThat(server.get(location.substring(server.baseUrl().length()))
                        .json()
                        .get("RowKey")
                        .asText())
                .isEqualTo(key + "2");
        Reply first = server.get("/things?$top=1&$filter=PartitionKey+eq+'" + quoted + "'");
        assertThat(first.keys()).containsExactly(key + "/" + key);
        assertThat(server.get("/things?$top=1" + first.continuation()).keys()).containsExactly(key + "/" + key + "2");
    }

    @ParameterizedTest
    @CsvSource({
        "a%2Fb, InvalidInput",
        "a%5Cb, InvalidInput",
        "a%23, OutOfRangeInput",
        "a%3F, OutOfRangeInput",
        "a%00b, OutOfRangeInput"
    })
    void forbiddenCharactersInAUrlsKey(String key, String code) {
        assertThat(server.request("PUT", TestServer.at(key, "r"))
                        .body("{}")
                        .send()
                        .verdict())
                .isEqualTo("400 " + code);
    }

    @Test
    void theThreeMetadataLevels() {
        server.now.set(Instant.parse("2040-05-06T07:08:09.12345Z"));
        server.insert("p", "r", "\"n\":7,\"big\":\"39\",\"big@odata.type\":\"Edm.Int64\"");
        String metadata = "{\"odata.metadata\":\"" + server.baseUrl() + "/$metadata#things/@Element\",";
        String etag = "\"odata.etag\":\"W/\\\"datetime'2040-05-06T07%3A08%3A09.12345Z'\\\"\",";
        String keys = "\"PartitionKey\":\"p\",\"RowKey\":\"r\",";
        String rest =
                "\"Timestamp\":\"2040-05-06T07:08:09.12345Z\",\"n\":7,\"big@odata.type\":\"Edm.Int64\",\"big\":\"39\"}";

        assertThat(server.get(ROW).body()).isEqualTo(metadata + etag + keys + rest);
        assertThat(server.get(ROW + "?$format=application/json;odata=nometadata")
                        .body())
                .isEqualTo("{" + keys + rest.replace("\"big@odata.type\":\"Edm.Int64\",", ""));
        assertThat(server.request("GET", ROW)
                        .header("Accept", "application/json; odata=fullmetadata")
                        .send()
                        .body())
                .isEqualTo(metadata + "\"odata.type\":\"devstoreaccount1.things\",\"odata.id\":\"" + server.baseUrl()
                        + ROW + "\"," + etag + "\"odata.editLink\":\"" + ROW.substring(1) + "\"," + keys
                        + "\"Timestamp@odata.type\":\"Edm.DateTime\"," + rest);
    }

    @Test
    void prefer() {
        Reply silent = server.request("POST", "/things")
                .header("Prefer", "return-no-content")
                .body(TestServer.entity("p", "r", ""))
                .send()
                .expect(204);
        Reply conflict = server.request("POST", "/things")
                .header("Prefer", "return-content")
                .body(TestServer.entity("p", "r", ""))
                .send();

        assertThat(silent.headers())
                .containsEntry("Preference-Applied", "return-no-content")
                .containsEntry("Location", server.baseUrl() + ROW)
                .containsEntry("DataServiceId", server.baseUrl() + ROW);
        assertThat(conflict.verdict()).isEqualTo("409 EntityAlreadyExists");
        assertThat(conflict.header("Preference-Applied")).isEqualTo("return-content");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2099-01-01 | application/json               | 201
                       | */*                            | 201
                       |                                | 201
            2019-02-02 | application/atom+xml           | 415 AtomFormatNotSupported
            2019-02-02 |                                | 415 AtomFormatNotSupported
            2019-02-02 | application/json;odata=verbose | 415 JsonVerboseFormatNotSupported
            2012-02-12 | application/json               | 415 JsonFormatNotSupported
            latest     | application/json               | 400 InvalidHeaderValue
            """)
    void versionsAndFormats(String version, String accept, String verdict) {
        assertThat(server.request("POST", "/things")
                        .header("x-ms-version", version)
                        .header("Accept", accept)
                        .body(TestServer.entity("p", "r", ""))
                        .send()
                        .verdict())
                .isEqualTo(verdict);
        assertThat(server.keys()).hasSize(verdict.equals("201") ? 1 : 0);
    }

    @Test
    void commonHeadersAndTheShapeOfAnError() {
        server.now.set(Instant.parse("2040-05-06T07:08:09.12Z"));
        Reply reply = server.request("GET", ROW)
                .header("x-ms-version", "2050-01-01")
                .header("x-ms-client-request-id", "mine")
                .send();

        assertThat(reply.headers())
                .containsEntry("x-ms-version", "2050-01-01")
                .containsEntry("x-ms-client-request-id", "mine")
                .containsEntry("Date", "Sun, 06 May 2040 07:08:09 GMT")
                .containsEntry("Content-Type", "application/json;odata=minimalmetadata;streaming=true;charset=utf-8");
        assertThat(reply.body())
                .isEqualTo(
                        "{\"odata.error\":{\"code\":\"ResourceNotFound\",\"message\":{\"lang\":\"en-US\",\"value\":\"The specified resource does not exist.\\nRequestId:"
                                + UUID.fromString(reply.header("x-ms-request-id"))
                                + "\\nTime:2040-05-06T07:08:09.1200000Z\"}}}");
    }
}
