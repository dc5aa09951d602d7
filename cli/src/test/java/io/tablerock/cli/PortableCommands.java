package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import io.tablerock.protocol.model.EntityKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The commands that need only the public API, which must work against any table service. The SDK is the judge. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PortableCommands {
    static final String AWKWARD = """
            {"PartitionKey":"","RowKey":"007","Empty":"","One":1.0,"one":1,"Text":"=1+1\\r\\n\\"\\u0000\\ud800 \\u00e9"}
            {"PartitionKey":"","RowKey":"=it's 100% \\u00e9+&","Big@odata.type":"Edm.Int64","Big":"9007199254740993",\
            "Bytes@odata.type":"Edm.Binary","Bytes":"+/8=","Id@odata.type":"Edm.Guid","Id":"0f8fad5b-d9cb-469f-a165-70867728950e",\
            "NaN@odata.type":"Edm.Double","NaN":"NaN","No":false,"When@odata.type":"Edm.DateTime","When":"2024-05-01T10:00:00.1234567Z"}
            """;

    private static final AtomicInteger TABLES = new AtomicInteger();

    Path folder;
    /** A name that no other test uses. It stands for {@code TBL} in a line of shell. */
    String table;

    abstract String connectionString();

    @BeforeEach
    void chooseTable(@TempDir Path scratch) {
        folder = scratch;
        table = "table" + TABLES.incrementAndGet();
    }

    Launch start(String line) {
        return Launch.shell(folder, connectionString(), line.replace("TBL", table));
    }

    Launch.Exit run(String line) {
        return start(line).exit();
    }

    TableClient sdk() {
        return Launch.sdk(connectionString()).getTableClient(table);
    }

    /** Writes a shuffled file in which row {@code n} is in partition {@code p<n % partitions>}. */
    void writeNumberedRows(String name, int rows, int partitions) throws IOException {
        List<String> lines = new ArrayList<>(IntStream.range(0, rows)
                .mapToObj(
                        n -> "{\"PartitionKey\":\"p%d\",\"RowKey\":\"%06d\",\"n\":%d}".formatted(n % partitions, n, n))
                .toList());
        Collections.shuffle(lines, new Random(1));
        Files.write(folder.resolve(name), lines);
    }

    /** Fills the table with such rows, without the cost of starting a command. */
    void fill(int rows, int partitions) {
        TestTables.fill(
                connectionString(),
                table,
                IntStream.range(0, rows)
                        .mapToObj(n -> new EntityKey("p" + n % partitions, "%06d".formatted(n)))
                        .toList());
    }

    long rowCount() {
        return sdk().listEntities().stream().count();
    }

    static String withoutTimestamps(String lines) {
        return lines.replaceAll(",\"Timestamp\":\"[^\"]*\"", "");
    }

    @Test
    void tablesAreCreatedListedAndDeleted() {
        run("tablerock table create TBL").result();
        assertThat(run("tablerock table list --json").result()).contains('"' + table + '"');
        assertThat(run("tablerock table delete TBL").complaint()).contains(table, "http://127.0.0.1:", "--yes");
        assertThat(run("tablerock table create TBL").complaint()).contains("409 TableAlreadyExists");

        run("tablerock table delete TBL --yes").result();
        assertThat(Launch.sdk(connectionString()).listTables())
                .noneMatch(each -> each.getName().equals(table));
    }

    @Test
    void anEntityIsPutMergedReadAndDeleted() {
        fill(0, 1);
        run("tablerock entity put TBL $'it\\'s \\xc3\\xa9' 007 Zip=007 Age=36 Card:Int64=5")
                .result();
        String etag = sdk().getEntity("it's é", "007").getETag();
        run("tablerock entity merge TBL - <<< '{\"PartitionKey\":\"it\\u0027s \\u00e9\",\"RowKey\":\"007\",\"Age\":1.0}'")
                .result();

        assertThat(sdk().getEntity("it's é", "007").getProperties())
                .containsAllEntriesOf(Map.of("Zip", "007", "Age", 1.0, "Card", 5L));
        sdk().createEntity(new TableEntity("p", "r").addProperty("Text", "\u001b[2J\u009b"));
        assertThat(run("tablerock entity get TBL p r").result())
                .startsWith("{\"odata.etag\":")
                .contains("\"Text\":\"\\u001b[2J\\u009b\"");
        assertThat(run("tablerock entity delete TBL p r -y --if-match \"" + etag.replace("\"", "\\\"") + '"')
                        .complaint())
                .contains("412");
        run("tablerock entity delete TBL p r -y").result();
        assertThat(rowCount()).isOne();
    }

    @Test
    void everyTypeSurvivesImportExportAndCopy() throws IOException {
        Files.writeString(folder.resolve("in.jsonl"), AWKWARD);

        run("tablerock import TBLa in.jsonl && tablerock export TBLa out.csv.gz && tablerock import TBLb - --format csv < out.csv.gz")
                .result();
        run("tablerock copy --from env:AZURE_STORAGE_CONNECTION_STRING --to \"$AZURE_STORAGE_CONNECTION_STRING\" --table TBLb --to-table TBL")
                .result();

        assertThat(withoutTimestamps(run("tablerock export TBL").result()).replace("é", "\\u00e9"))
                .isEqualTo(AWKWARD);
        assertThat(sdk().getEntity("", "007").getProperties())
                .containsAllEntriesOf(Map.of("Empty", "", "One", 1.0, "one", 1));
    }

    @Test
    void aKeyThatIsTakenIsHandledAsAsked() throws IOException {
        fill(0, 1);
        sdk().createEntity(new TableEntity("p0", "000150").addProperty("old", true));
        writeNumberedRows("in.jsonl", 300, 1);

        assertThat(run("tablerock import TBL in.jsonl --parallel 1").complaint())
                .matches("tablerock: line \\d+, key \\('p0', '000150'\\): the table already has this key.*")
                .endsWith("Wrote 100 rows to " + table
                        + ". Done, in key order: ('p0', '000000') to ('p0', '000099'). No other row was written.");
        assertThat(rowCount()).isEqualTo(101);
        assertThat(run("tablerock import TBL in.jsonl --if-exists skip --json").result())
                .contains("\"written\":199,\"skipped\":101");
        assertThat(sdk().getEntity("p0", "000150").getProperties()).doesNotContainKey("n");
        run("tablerock import TBL in.jsonl --if-exists merge").result();
        assertThat(sdk().getEntity("p0", "000150").getProperties()).containsKeys("n", "old");
        run("tablerock import TBL in.jsonl --if-exists replace").result();
        assertThat(sdk().getEntity("p0", "000150").getProperties()).doesNotContainKey("old");
    }

    @Test
    void rowsAreQueriedCountedPurgedAndTruncated() {
        fill(2500, 2);

        assertThat(run("tablerock query TBL --filter \"RowKey ge '000004'\" --select RowKey --top 2 --json")
                        .result())
                .isEqualTo("[\n{\"RowKey\":\"000004\"},\n{\"RowKey\":\"000006\"}\n]\n");
        assertThat(run("tablerock purge TBL --filter \"RowKey lt '000010' or PartitionKey eq 'p1'\" --yes --json")
                        .result())
                .isEqualTo("{\"deleted\":1255}\n");
        assertThat(run("tablerock count TBL").result()).isEqualTo("1245\n");
        // Each is 4 bytes, and 2 for each of the 8 characters of its keys.
        assertThat(run("tablerock table stats TBL --json").result())
                .isEqualTo(
                        "{\"rows\":1245,\"bytes\":24900,\"partitions\":1,\"largestPartitions\":[{\"partitionKey\":\"p0\",\"rows\":1245,\"bytes\":24900}]}\n");
        run("tablerock table truncate TBL --yes").result();
        assertThat(rowCount()).isZero();
        run("tablerock reset --yes").result();
        assertThat(Launch.sdk(connectionString()).listTables()).isEmpty();
    }

    @Test
    void aSignatureAllowsWhatItSaysAndIsNeverRepeated() {
        fill(4, 2);
        String token =
                run("tablerock sas TBL --permissions r --expiry 5m").result().strip();
        String withToken = "AZURE_STORAGE_CONNECTION_STRING='"
                + connectionString().replaceFirst("AccountKey=[^;]*", "SharedAccessSignature=" + token) + "' ";

        assertThat(run(withToken + "tablerock count TBL").result()).isEqualTo("4\n");
        assertThat(run(withToken + "tablerock entity put TBL p r").complaint())
                .contains("403")
                .doesNotContain("sig=");
    }

    @Test
    void healthTellsAWrongKey() {
        String wrongKey = connectionString()
                .replaceFirst("AccountKey=[^;]*", Matcher.quoteReplacement("AccountKey=$(tablerock keygen)"));

        assertThat(run("tablerock health").result()).isEqualTo("ok\n");
        assertThat(run("tablerock health --connection-string \"" + wrongKey + '"')
                        .complaint())
                .contains("authenticate the request", "403");
    }
}
