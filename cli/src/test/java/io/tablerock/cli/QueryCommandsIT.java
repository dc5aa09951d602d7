package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code index}, {@code ttl}, {@code explain} and {@code advise}, beside an unchanged SDK. */
@Timeout(120)
class QueryCommandsIT {
    @TempDir
    static Path folder;

    private static Launch server;

    @BeforeAll
    static void start() {
        server = Launch.server(folder, "--in-memory");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void anIndexMakesAScanCheapAndAdviceStillWarnsOfIt() {
        TableClient table = server.sdk().createTable("receipts");
        IntStream.range(0, 30)
                .forEach(i -> table.createEntity(new TableEntity("p" + i % 7, "r" + i).addProperty("Size", i % 10)));
        assertThat(run("count", "receipts").out()).isEqualTo("30\n");
        assertThat(run("advise", "--fail-on", "table-scan").status()).isZero();

        assertThat(run("index", "create", "receipts", "Size").err()).contains("is ready");

        assertThat(run("explain", "receipts", "--filter", "Size eq 3").out())
                .containsPattern("(?s)index on Size.*scanned: +3\n.*returned: +3\n.*Azure: +table scan");
        assertThat(table.listEntities(new ListEntitiesOptions().setFilter("Size eq 3"), null, null).stream()
                        .map(TableEntity::getRowKey))
                .containsExactly("r23", "r3", "r13");
        Launch.Exit advice = run("advise", "--fail-on", "hot-partition,table-scan", "--clear");
        assertThat(advice.status()).isEqualTo(1);
        assertThat(advice.out()).contains("receipts: Size eq ?", "Remedy: ");
        assertThat(run("advise", "--json").out()).isEqualTo("[]\n");

        assertThat(run("index", "list", "receipts").out()).isEqualTo("Size  ready\n");
        assertThat(run("index", "drop", "receipts", "Size", "--yes").status()).isZero();
        assertThat(run("index", "list", "receipts", "--json").out()).isEqualTo("[]\n");
    }

    @Test
    void settingATimeToLiveSaysItsTollAndAsks() {
        TableClient table = server.sdk().createTable("sessions");
        table.createEntity(new TableEntity("p", "r"));
        while (!run("ttl", "set", "sessions", "1s").complaint().contains("expire 1 row of sessions")) {
            assertThat(run("ttl", "show", "sessions").out()).isEqualTo("off\n");
        }
        assertThat(table.getEntity("p", "r")).isNotNull();

        assertThat(run("ttl", "set", "sessions", "1s", "--yes").err()).contains("expired 1 row");
        assertThat(run("ttl", "show", "sessions").out()).isEqualTo("1s\n");
        assertThat(run("ttl", "clear", "sessions").status()).isZero();
        assertThatThrownBy(() -> table.getEntity("p", "r")).hasMessageContaining("ResourceNotFound");
    }

    @Test
    void mistakesGetOneLine() {
        assertThat(run("index", "create", "absent", "a/b").complaint()).contains("cannot index 'a/b'");
        assertThat(run("index", "create", "absent", "a").complaint()).contains("does not exist");
        assertThat(run("explain", "absent", "--filter", "a eq").complaint()).contains("position");
        assertThat(run("advise", "--fail-on", "scan").complaint()).contains("table-scan");
    }

    private static Launch.Exit run(String... arguments) {
        return new Launch(folder, Map.of("AZURE_STORAGE_CONNECTION_STRING", server.connectionString()), arguments)
                .exit();
    }
}
