package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.models.TableAccessPolicy;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableSignedIdentifier;
import com.sun.net.httpserver.HttpServer;
import io.tablerock.cli.client.AdminClient;
import io.tablerock.cli.client.ConnectionString;
import io.tablerock.cli.client.ServiceClient;
import io.tablerock.interchange.format.AzuriteFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
                .isEqualTo("{\"tables\":1,\"entities\":300,\"expired\":0}\n");
        assertThat(sdk().getEntity("p0", "000000").getETag()).isEqualTo(etag);
    }

    @Test
    void azuritesFileIsImportedWithThePoliciesThatTheTableLacks() throws IOException {
        fill(0, 1);
        sdk().setAccessPolicies(List.of(
                new TableSignedIdentifier("kept").setAccessPolicy(new TableAccessPolicy().setPermissions("r"))));
        Files.writeString(folder.resolve(AzuriteFile.NAME), """
                {"collections":[{"name":"$TABLES_COLLECTION$","data":[{"account":"old","table":"TBL","tableAcl":[
                {"id":"kept","accessPolicy":{"permission":"raud"}},{"id":"added","accessPolicy":{"permission":"a"}}]}]},
                {"name":"old$TBL","data":[{"PartitionKey":"p","RowKey":"r","properties":{"d":1,"d@odata.type":"Edm.Double"}}]}]}
                """.replace("TBL", table));

        run("tablerock import-azurite .").result();

        assertThat(sdk().getEntity("p", "r").getProperty("d")).isEqualTo(1.0);
        assertThat(sdk().getAccessPolicies().getIdentifiers())
                .map(each -> each.getId() + ":" + each.getAccessPolicy().getPermissions())
                .containsExactly("kept:r", "added:a");
    }

    @Test
    void anEmptyLimitDoesNotWidenASignature() {
        assertThat(run("tablerock sas TBL --end-partition-key ''").complaint())
                .isEqualTo("tablerock: --end-partition-key cannot be empty");
    }

    @Test
    void noSummaryIsMixedIntoDataOnStdout() {
        fill(0, 1);

        assertThat(run("tablerock export TBL /dev/stdout --json").result()).isEqualTo("[]\n");
    }

    @Test
    void atATerminalItAsksFirstAndShowsStoredTextHarmlessly() {
        fill(0, 1);
        sdk().createEntity(new TableEntity("p", "r").addProperty("Text", "\u001b[2J"));
        String atTerminal = "TABLEROCK_JAVA_OPTIONS+=' -Dtablerock.terminals=012' tablerock ";

        Launch.Exit declined = run(atTerminal + "table truncate TBL <<< n");

        assertThat(declined.status()).isOne();
        assertThat(declined.err()).contains("table " + table + " at http://127.0.0.1:" + server.port(), "[y/N]");
        assertThat(run(atTerminal + "query TBL --format csv").result()).endsWith(",\"\\u001b[2J\",String\n");
        assertThat(run(atTerminal + "purge TBL --filter \"RowKey eq 'r'\" <<< y")
                        .err())
                .contains("Deleting")
                .endsWith("Deleted 1 row.");
    }

    @Test
    void aBackupThatArrivesDamagedIsNotKept() throws IOException {
        HttpServer faulty = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        byte[] backup;
        try (InputStream whole =
                new AdminClient(new ServiceClient(ConnectionString.parse(connectionString()))).download("backup")) {
            backup = whole.readAllBytes();
        }
        backup[backup.length - 1] ^= 1;
        faulty.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("x-tablerock-admin", "1");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(backup);
            exchange.close();
        });
        faulty.start();
        try {
            String elsewhere = connectionString()
                    .replace(":" + server.port(), ":" + faulty.getAddress().getPort());
            assertThat(run("tablerock backup saved --connection-string '" + elsewhere + "'")
                            .complaint())
                    .contains("damaged");
        } finally {
            faulty.stop(0);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void httpsGoesThroughTheProxyOfTheEnvironment() throws IOException {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Launch command = start(
                    "no_proxy=other.test https_proxy=127.0.0.1:" + proxy.getLocalPort()
                            + " tablerock table list --connection-string 'TableEndpoint=https://tables.test;SharedAccessSignature=sv=1&sig=secret'");
            try (Socket tunnel = proxy.accept()) {
                assertThat(new BufferedReader(new InputStreamReader(tunnel.getInputStream(), UTF_8)).readLine())
                        .isEqualTo("CONNECT tables.test:443 HTTP/1.1");
                tunnel.getOutputStream().write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
                assertThat(command.exit().complaint())
                        .contains("https://tables.test/ through the proxy", "403")
                        .doesNotContain("secret");
            }
        }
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
