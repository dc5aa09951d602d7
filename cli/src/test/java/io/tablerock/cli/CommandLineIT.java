package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import io.tablerock.protocol.auth.AccountKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Starting and stopping the server, and the admin commands. */
@Timeout(60)
class CommandLineIT {
    private static final String KEY = "c2VjcmV0IGtleQ==";

    @TempDir
    Path folder;

    @Test
    void sigtermEndsTheServerCleanlyAndItsDataIsThereNextTime() {
        try (Launch first = Launch.server(folder)) {
            first.sdk().createTable("kept").createEntity(new TableEntity("p", "r"));
            assertThat(first.banner().get(0)).startsWith("Tablerock is listening on http://127.0.0.1:");
            assertThat(first.terminate()).isEqualTo(new Launch.Exit(0, "", ""));
        }
        try (Launch second = Launch.server(
                folder.getParent(), "--data", folder.resolve("tablerock-data").toString())) {
            assertThat(second.sdk().getTableClient("kept").listEntities()).hasSize(1);
        }
    }

    @Test
    void inMemoryLeavesNothingOnDiskEvenWhenKilled() {
        Map<String, String> environment = Map.of(
                "TABLEROCK_IN_MEMORY",
                "1",
                "TABLEROCK_PORT",
                "0",
                "TABLEROCK_JAVA_OPTIONS",
                "-Djava.io.tmpdir=" + folder);
        try (Launch server = new Launch(folder, environment, "serve").ready()) {
            server.sdk().createTable("fleeting").createEntity(new TableEntity("p", "r"));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theVariableThatKubernetesMakesOfAServiceIsNotTakenForThePort() {
        // A later mistake stops the start, so that the default port is never bound.
        Map<String, String> pod = Map.of("TABLEROCK_PORT", "tcp://127.0.0.1:10002");
        assertThat(new Launch(folder, pod, "serve", "--seed", "nowhere").exit().complaint())
                .contains("--seed takes a folder");
    }

    @Test
    void whatStopsAStartIsOneClearLine() throws IOException {
        Files.writeString(folder.resolve("file"), "");
        try (Launch running = Launch.server(folder)) {
            assertThat(run("serve", "--port", running.port(), "--data", "other").complaint())
                    .endsWith("cannot listen on 127.0.0.1:" + running.port() + ": Address already in use");
            assertThat(run("serve", "--port", "0").complaint())
                    .endsWith("tablerock-data is in use by another Tablerock server");
        }
        assertThat(folder.resolve("other")).doesNotExist();
        assertThat(run("serve", "--port", "0", "--data", "file/below").complaint())
                .contains("is not writable");
        assertThat(run("serve", "--port", "70000").complaint()).contains("port");
        assertThat(run("serve", "--port", "x").complaint()).contains("--port");
        assertThat(run("serve", "--memory", "lots").complaint()).contains("--memory");
        assertThat(run("serve", "--memory", "64m").complaint()).contains("at least 256 MB");
        assertThat(run("serve", "--data", "d", "--in-memory").complaint()).contains("exclude each other");
        assertThat(run("serve", "--simulate", "weather").complaint()).contains("paging, throttling");
        assertThat(run("serve", "--accounts-file", "none").complaint()).contains("does not exist");
    }

    @Test
    void thePublicKeyIsNotServedBeyondLoopbackUnasked() {
        assertThat(run("serve", "--host", "0.0.0.0", "--port", "0").complaint())
                .contains("--dev-account", "TABLEROCK_ACCOUNTS");
        assertThat(new Launch(
                                folder,
                                Map.of("TABLEROCK_ACCOUNTS", "renamed:" + AccountKey.DEVELOPMENT_KEY),
                                "serve",
                                "--host",
                                "0.0.0.0",
                                "--port",
                                "0")
                        .exit()
                        .complaint())
                .contains("--dev-account");

        try (Launch server = Launch.server(folder, "--host", "0.0.0.0", "--dev-account", "--in-memory")) {
            assertThat(server.banner()).anyMatch(line -> line.startsWith("Warning:"));
            assertThat(server.sdk().listTables()).isEmpty();
        }
    }

    @Test
    void configuredAccountsReplaceTheDevelopmentOneAndTheirKeysAreNotPrinted() throws IOException {
        Files.writeString(folder.resolve("accounts"), "mine:" + KEY + "\n");
        try (Launch server = Launch.server(folder, "--accounts-file", "accounts", "--in-memory")) {
            String development = "AccountName=devstoreaccount1;AccountKey=" + AccountKey.DEVELOPMENT_KEY
                    + ";TableEndpoint=http://127.0.0.1:" + server.port() + "/devstoreaccount1";

            assertThat(server.banner()).noneMatch(line -> line.contains(KEY));
            assertThat(run(
                            "table",
                            "list",
                            "--connection-string",
                            server.connectionString().replace("<key>", KEY)))
                    .isEqualTo(new Launch.Exit(0, "", ""));
            assertThat(run("table", "list", "--connection-string", development).complaint())
                    .contains("403 AuthenticationFailed");
        }
    }

    @Test
    void variablesAreTakenLiterally() {
        try (Launch server = new Launch(folder, Map.of("TABLEROCK_DATA", "a$$b${c}"), "serve", "--port", "0").ready()) {
            assertThat(folder.resolve("a$$b${c}")).isNotEmptyDirectory();
        }
    }

    private Launch.Exit run(String... arguments) {
        return new Launch(folder, Map.of(), arguments).exit();
    }

    @Test
    void aBatchThatRewritesAHundredLargeEntitiesAndManyPagesOfThemFitTheLeastMemory() {
        try (Launch server = Launch.server(folder, "--memory", "256m")) {
            TableClient table = server.sdk().createTable("large");
            List<TableTransactionAction> merges = new ArrayList<>();
            for (int row = 0; row < 100; row++) {
                TableEntity entity = new TableEntity("p", "r" + row);
                IntStream.range(0, 15).forEach(part -> entity.addProperty("part" + part, new byte[65_536]));
                table.createEntity(entity);
                merges.add(new TableTransactionAction(
                        TableTransactionActionType.UPDATE_MERGE,
                        new TableEntity("p", "r" + row).addProperty("seen", true)));
            }
            table.submitTransaction(merges);

            assertThat(table.getEntity("p", "r99").getProperties()).containsKeys("seen", "part14");
            List<CompletableFuture<Integer>> pages = IntStream.range(0, 60)
                    .mapToObj(reader -> CompletableFuture.supplyAsync(
                            () -> firstPageOrBusy(table), task -> new Thread(task).start()))
                    .toList();
            assertThat(pages.stream().map(CompletableFuture::join)).anyMatch(rows -> rows > 0);
            assertThat(server.terminate().status()).isZero();
        }
    }

    private static int firstPageOrBusy(TableClient table) {
        try {
            return table.listEntities(new ListEntitiesOptions().setSelect(List.of("seen")), null, null)
                    .iterableByPage()
                    .iterator()
                    .next()
                    .getValue()
                    .size();
        } catch (TableServiceException refused) {
            assertThat(refused.getResponse().getStatusCode()).isEqualTo(503);
            return 0;
        }
    }
}
