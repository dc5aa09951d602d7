package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.EOFException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Import and export by the admin API. The formats themselves are tested in their own module. */
class TransferTest extends ServerTestBase {
    private static final String VALUES = "\"Big@odata.type\":\"Edm.Int64\",\"Big\":\"9007199254740993\",\"One\":1.0,"
            + "\"At@odata.type\":\"Edm.DateTime\",\"At\":\"2024-01-02T03:04:05.1234567Z\",\"Text\":\"=a\\r\\n\\ud800\"";

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "json", "csv", "tsv", "jsonl.gz"})
    void anExportImportsAsItWas(String extension) {
        server.insert("p", "r", VALUES).expect(201);

        server.request("PUT", "/-/tables/copy/import/fail?file=x." + extension)
                .body(server.request("GET", "/-/tables/things/export/" + extension)
                        .download())
                .send()
                .expect(200);

        assertThat(valuesOf("copy")).hasSize(1).isEqualTo(valuesOf("things"));
    }

    @Test
    void exportsEveryPageThatPassesTheFilter() {
        String rows = IntStream.range(0, 2500)
                .mapToObj(i -> TestServer.entity("p" + i % 3, "r" + i, "\"N\":" + i))
                .collect(Collectors.joining("\n"));
        load("fail?file=a.jsonl", rows).expect(200);

        assertThat(server.get("/-/tables/things/export/jsonl?$filter=N%20ge%20100")
                        .body()
                        .lines())
                .hasSize(2400)
                .doesNotHaveDuplicates();
    }

    @Test
    void takesTheCommandLinesOptions() {
        load(
                        "fail?file=a.csv&partition=all&row-key=Id&rename.Cost%20EUR=Cost&type.Day=DateTime&date-order=dmy&decimal=comma",
                        "Id;Cost EUR;Day\n7;1,250;01/02/2024")
                .expect(200);

        assertThat(server.get(TestServer.at("all", "7")).body()).contains("\"Cost\":1.25", "\"2024-02-01T00:00:00Z\"");
    }

    @Test
    void aKeyThatIsTakenStopsTheImportOrIsSkipped() {
        server.insert("p", "1", "").expect(201);
        server.insert("p", "3", "").expect(201);
        String file = "PartitionKey,RowKey\np,1\np,2\np,3\np,4";

        assertThat(load("fail?file=a.csv", file).json().at("/report/failure").asText())
                .startsWith("line 2");
        assertThat(server.keys()).hasSize(2);
        assertThat(load("skip?file=a.csv", file).body()).contains("\"written\":2,\"skipped\":2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fail?file=a.csv               | line 3
            fail?file=a.xlsx              | must end in .csv
            fail?file=a.csv&encoding=a%20 | --encoding takes
            fail?file=a.csv&type.N=Float  | is not a type
            keep?file=a.csv               | --if-exists takes
            """)
    void badInputChangesNothing(String options, String message) {
        Reply reply = server.request("PUT", "/-/tables/fresh/import/" + options)
                .body("PartitionKey,RowKey\np,1\np,a/b")
                .send();

        assertThat(reply.expect(400).message()).contains(message);
        server.get("/fresh()").expect(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "%22%0d%0aX:.csv", "csv?$filter=a%20eq"})
    void aBadExportIsRefusedBeforeItStarts(String rest) {
        server.get("/-/tables/things/export/" + rest).expect(400);
    }

    @Test
    void aDownloadCanBeFetchedOnceAndSoon() {
        server.insert("p", "r", "").expect(201);
        TestRequest first = offered();
        TestRequest late = offered();

        assertThat(first.send().expect(200).body()).contains("\"RowKey\":\"r\"");
        first.send().expect(404);
        server.now.updateAndGet(now -> now.plusSeconds(61));
        late.send().expect(404);
    }

    @Test
    void anExportIsCutOffIfAnotherTableTakesTheName() {
        server.insert("p", "r", "").expect(201);
        TestRequest download = offered();
        server.request("POST", "/-/tables/things/truncate").send().expect(204);
        server.insert("p", "other", "").expect(201);

        assertThatThrownBy(download::download).hasCauseInstanceOf(EOFException.class);
    }

    private TestRequest offered() {
        String url = server.request("POST", "/-/tables/things/export/jsonl")
                .send()
                .json()
                .get("url")
                .asText();
        return server.request("GET", url).under("").scheme(null);
    }

    private Reply load(String options, String file) {
        return server.request("PUT", "/-/tables/things/import/" + options)
                .body(file)
                .send();
    }

    private List<String> valuesOf(String table) {
        return server.get("/" + table + "()")
                .json()
                .get("value")
                .valueStream()
                .map(row -> ((ObjectNode) row)
                        .remove(List.of("odata.etag", "Timestamp"))
                        .toString())
                .toList();
    }
}
