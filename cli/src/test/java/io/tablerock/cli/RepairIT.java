package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code verify} and {@code repair}, as an operator meets them. */
class RepairIT {
    @TempDir
    Path folder;

    @Test
    void damageStopsTheServerUntilItIsRepairedOnPurpose() throws IOException {
        assertThat(run("verify").complaint()).contains("tablerock-data is not a data folder");
        assertThat(run("repair", "--orphans-to", "No/Name").complaint()).contains("name of an account");
        try (Launch server = Launch.server(folder)) {
            TableClient people = server.sdk().createTable("people");
            people.createEntity(new TableEntity("uk", "first"));
            people.createEntity(new TableEntity("uk", "last"));
            assertThat(run("verify").complaint()).contains("in use");
        }
        assertThat(run("verify")).isEqualTo(new Launch.Exit(0, "Sound. Tables: 1. Entities: 2.\n", ""));

        try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder.resolve("tablerock-data/rocksdb"), "*.log");
                FileChannel log = FileChannel.open(logs.iterator().next(), StandardOpenOption.WRITE)) {
            log.truncate(log.size() - 1);
        }

        assertThat(run("serve", "--port=0").complaint())
                .contains("lost 1 or more acknowledged writes", "tablerock verify");
        Launch.Exit verified = run("verify", "--json");
        assertThat(verified.status()).isOne();
        assertThat(verified.out()).contains("\"faults\":[\"the log or the MANIFEST has lost 1 or more");
        Launch.Exit unconfirmed = run("repair");
        assertThat(unconfirmed.status()).isOne();
        assertThat(unconfirmed.out()).contains("Damaged: the log", "Lost: 1 or more", "Kept: devstoreaccount1/people");
        assertThat(unconfirmed.err()).contains("--yes");
        assertThat(run("repair", "--yes").out())
                .contains("Damaged: the log", "The old files are in tablerock-data/damaged-");
        try (Launch server = Launch.server(folder)) {
            assertThat(server.sdk().getTableClient("people").listEntities())
                    .extracting(TableEntity::getRowKey)
                    .containsExactly("first");
        }
    }

    private Launch.Exit run(String... arguments) {
        return new Launch(folder, Map.of(), arguments).exit();
    }
}
