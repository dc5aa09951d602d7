package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.interchange.format.AzuriteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands against the launched server: the portable ones, and what needs Tablerock or is the same for any service. */
class CommandsIT extends PortableCommands {
    private Launch server;

    @BeforeAll
    void startServer(@TempDir Path home) {
        server = Launch.server(home, "--in-memory");
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Override
    String connectionString() {
        return server.connectionString();
    }

    @Test
    void aBadRowIsNamedAndNothingIsWritten() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "Shop;Id;Sum\neu;007;1,5\neu;a/b;2\n");

        assertThat(run("tablerock import TBL in.csv --partition-key Shop --row-key Id")
                        .complaint())
                .startsWith("tablerock: in.csv: line 3: the RowKey 'a/b' has a character")
                .endsWith("Nothing was written.");
        assertThat(server.sdk().listTables()).noneMatch(each -> each.getName().equals(table));
    }

    @Test
    void mistakesGetOneLineThatHoldsNoSecret() {
        assertThat(run("tablerock purge TBL --filter 'a) or (b' --yes").complaint())
                .contains("the filter is not valid");
        assertThat(run("tablerock count TBL --conection-string 'AccountName=a;AccountKey=c2VjcmV0'")
                        .err())
                .contains("--conection-string")
                .doesNotContain("c2VjcmV0");
    }

    @Test
    void aFailedExportLeavesWhatWasThere() throws IOException {
        Files.writeString(folder.resolve("out.jsonl"), "before");

        assertThat(run("tablerock export TBL out.jsonl").complaint()).contains("404 TableNotFound");
        assertThat(folder.toFile().list()).containsExactly("out.jsonl");
        assertThat(folder.resolve("out.jsonl")).hasContent("before");
    }

    @Test
    void aClosedPipeEndsACommandQuietly() {
        fill(5000, 1);

        Launch.Exit exit = run("tablerock export TBL | head -n 1");

        assertThat(exit.result()).hasLineCount(1);
        assertThat(exit.err()).isEmpty();
    }

    @Test
    void aBackupComesBackAndARefusalGivesTheServersReason() throws IOException {
        fill(300, 3);
        String etag = sdk().getEntity("p0", "000000").getETag();
        run("tablerock backup saved").result();
        sdk().deleteEntity("p0", "000000");

        // The input never ends, so only an early answer can end this.
        assertThat(run("cat saved /dev/zero 2>/dev/null | tablerock restore - --table TBL")
                        .complaint())
                .contains("409");
        assertThat(run("head -c -5 saved | tablerock restore - --replace --yes").complaint())
                .contains("The backup is incomplete");
        assertThat(rowCount()).isEqualTo(299);
        assertThat(run("tablerock restore saved --table TBL --replace --yes --json")
                        .result())
                .isEqualTo("{\"tables\":1,\"entities\":300}\n");
        assertThat(sdk().getEntity("p0", "000000").getETag()).isEqualTo(etag);
    }

    @Test
    void azuritesFileIsImported() throws IOException {
        Files.writeString(folder.resolve(AzuriteFile.NAME), """
                {"collections":[{"name":"$TABLES_COLLECTION$","data":[{"account":"old","table":"TBL"}]},
                {"name":"old$TBL","data":[{"PartitionKey":"p","RowKey":"r","properties":{"d":1,"d@odata.type":"Edm.Double"}}]}]}
                """.replace("TBL", table));

        run("tablerock import-azurite .").result();

        assertThat(sdk().getEntity("p", "r").getProperty("d")).isEqualTo(1.0);
    }

    @Test
    void helpShowsOptionsAndExamples() {
        assertThat(run("tablerock import --help").result()).contains("-h, --help", "--if-exists", "Examples:");
    }

    @Test
    void theCompletionScriptLoadsAndKnowsTheCommands() {
        assertThat(
                        run("source <(tablerock completion) && COMP_WORDS=(tablerock imp) COMP_CWORD=1 COMP_LINE='tablerock imp' && _complete_tablerock; echo \"${COMPREPLY[@]}\"")
                                .result())
                .isEqualTo("import import-azurite\n");
    }
}
