package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.model.Limits;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Indexes, expiry and explaining, as clients see them. */
@Timeout(60)
class QueryAdminTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PartitionKey eq 'a' and RowKey eq '1' and n gt 0        | points    | 1 | 1 | point
            (RowKey ge '2') and (PartitionKey eq 'a')               | ranges    | 1 | 1 | range
            PartitionKey eq 'a' and n eq 2                          | ranges    | 2 | 1 | partition-scan
            PartitionKey eq 'a' and (RowKey eq '1' or RowKey eq '9') | points   | 1 | 1 | partition-scan
            PartitionKey ge 'b'                                     | ranges    | 1 | 1 | partition-scan
            PartitionKey eq 'a' or PartitionKey eq 'z'              | ranges    | 2 | 2 | table-scan
            PartitionKey ne 'a'                                     | ranges    | 1 | 1 | table-scan
            n eq 2                                                  | full-scan | 3 | 1 | table-scan
            indexed eq 'x'                                          | index     | 1 | 1 | table-scan
            PartitionKey ge '' and n eq 2                           | full-scan | 3 | 1 | table-scan
            indexed eq 'x' and indexed eq 'y'                       | nothing   | 0 | 0 | table-scan
            RowKey lt ''                                            | nothing   | 0 | 0 | table-scan
            """)
    void explainSetsOurPlanBesideAzures(String filter, String method, int scanned, int returned, String azure) {
        server.insert("a", "1", "\"n\":1").expect(201);
        server.insert("a", "2", "\"n\":2").expect(201);
        server.insert("b", "1", "\"indexed\":\"x\"").expect(201);
        index(server, "indexed");

        JsonNode report = explain(filter);

        assertThat(Stream.of("method", "rowsScanned", "rowsReturned", "azure", "complete")
                        .map(field -> report.get(field).asText()))
                .containsExactly(method, String.valueOf(scanned), String.valueOf(returned), azure, "true");
    }

    @Test
    void anIndexedQueryPagesAndKeepsWithinASasKeyRange() {
        index(server, "n");
        Stream.of("a", "b", "c", "d")
                .forEach(partition -> Stream.of("1", "2")
                        .forEach(row -> server.insert(partition, row, "\"n\":7").expect(201)));
        String signed = "r\n\n2999-01-01\n/table/" + TestServer.DEVELOPMENT + "/things\n\n\n\n2019-02-02\nb\n2\nc\n2";
        String sas = "sv=2019-02-02&tn=things&sp=r&se=2999-01-01&spk=b&srk=2&epk=c&erk=2&sig="
                + TestServer.encode(TestRequest.sign(AccountKey.DEVELOPMENT_KEY, signed));

        for (String filter : List.of("n eq 7", "n gt 1")) {
            String query = "/things()?$top=2&$filter=" + TestServer.encode(filter);
            Reply first = server.request("GET", query).sas(sas).send().expect(200);
            Reply second = server.request("GET", query + first.continuation())
                    .sas(sas)
                    .send()
                    .expect(200);

            assertThat(explain(filter).get("method").asText()).isEqualTo("index");
            assertThat(first.keys()).containsExactly("b/2", "c/1");
            assertThat(second.keys()).containsExactly("c/2");
            assertThat(second.continuation()).isEmpty();
        }
    }

    @Test
    void indexesAreListedDroppedAndLimited() {
        IntStream.range(0, Limits.INDEXES_MAX)
                .forEach(i -> send("POST", "indexes/p" + i).expect(204));
        send("POST", "indexes/p0").expect(204);

        assertThat(send("POST", "indexes/oneMore").message()).contains("at most 16");
        send("DELETE", "indexes/p0").expect(204);
        assertThat(send("DELETE", "indexes/p0").verdict()).isEqualTo("404 ResourceNotFound");
        assertThat(send("GET", "indexes").json().findValuesAsText("property"))
                .hasSize(15)
                .doesNotContain("p0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POST | indexes/RowKey               | needs no index
            POST | indexes/1st                  | does not start with a digit
            POST | indexes/                     | letters, digits
            POST | ttl/0                        | from 1 to 3153600000
            POST | ttl/3153600001               | from 1 to 3153600000
            POST | ttl/1h                       | whole number of seconds
            GET  | explain?$filter=n%20eq       | position
            GET  | explain?seconds=-1           | from 0 to 60
            """)
    void badInputIsExplained(String method, String path, String complaint) {
        assertThat(send(method, path).expect(400).message()).contains(complaint);
    }

    @Test
    void rowsExpireAfterTheirLastWrite() {
        server.insert("p", "old", "").expect(201);
        server.insert("p", "touched", "").expect(201);
        server.now.updateAndGet(time -> time.plusSeconds(100));
        server.request("MERGE", TestServer.at("p", "touched")).body("{}").send().expect(204);

        assertThat(send("GET", "ttl/60").body()).isEqualTo("{\"expiringRows\":1}");
        assertThat(send("GET", "ttl").body()).isEqualTo("{\"seconds\":null}");
        send("POST", "ttl/3153600000").expect(204);
        assertThat(server.keys()).containsExactly("p/old", "p/touched");

        send("POST", "ttl/60").expect(204);
        assertThat(send("GET", "ttl").body()).isEqualTo("{\"seconds\":60}");
        assertThat(server.get(TestServer.at("p", "old")).verdict()).isEqualTo("404 ResourceNotFound");

        send("DELETE", "ttl").expect(204);
        server.now.updateAndGet(time -> time.plusSeconds(100));
        assertThat(server.keys()).containsExactly("p/touched");
    }

    /** Gives {@code things} its first index, and waits until that is built. */
    static void index(TestServer server, String property) {
        server.request("POST", "/-/tables/things/indexes/" + property).send().expect(204);
        while (!server.get("/-/tables/things/indexes")
                .json()
                .at("/indexes/0/ready")
                .asBoolean()) {
            Thread.onSpinWait();
        }
    }

    private JsonNode explain(String filter) {
        return send("GET", "explain?$filter=" + TestServer.encode(filter))
                .expect(200)
                .json();
    }

    private Reply send(String method, String path) {
        return server.request(method, "/-/tables/things/" + path).send();
    }
}
