package io.tablerock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableItem;
import io.tablerock.interchange.format.AzuriteFile;
import io.tablerock.protocol.auth.AccountKey;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Loading seeds and Azurite's data. Azurite 3.37 wrote the data file, for the development account and "shop". */
@Timeout(120)
class FirstStartIT {
    private static final String KEY = "c2VjcmV0IGtleQ==";
    private static final Path AZURITE_SAMPLE = Path.of("src/test/resources", AzuriteFile.NAME);

    @TempDir
    Path folder;

    private Path azuriteFile;

    @BeforeEach
    void makeFolders() throws IOException {
        Files.createDirectory(folder.resolve("seeds"));
        azuriteFile = Files.createDirectory(folder.resolve("tablerock-data")).resolve(AzuriteFile.NAME);
    }

    @Test
    void aBadSeedStopsTheStartAndAMendedOneIsLoadedOnlyOnce() throws IOException {
        seed("Cities.typed.csv", "PartitionKey,RowKey,Size,Size@type\nfi,Oulu,210000,Int64\n");
        seed("people.jsonl", person("1") + person("2") + person("1"));
        seed("README.md", "Our test data");
        seed(".gitkeep", "");
        assertThat(failedStart("--seed", "seeds"))
                .endsWith("people.jsonl: line 3, key ('p', '1'): an earlier row has the same key");

        seed("people.jsonl", person("1") + person("3"));
        try (Launch server = Launch.server(folder, "--seed", "seeds")) {
            TableServiceClient tables = server.sdk();
            assertThat(namesOf(tables)).containsExactly("Cities", "people");
            assertThat(tables.getTableClient("people").listEntities())
                    .extracting(TableEntity::getRowKey)
                    .containsExactly("1", "3");
            assertThat(tables.getTableClient("cities").getEntity("fi", "Oulu").getProperty("Size"))
                    .isEqualTo(210_000L);
            namesOf(tables).forEach(tables::deleteTable);
            server.kill();
            assertThat(server.exit().err())
                    .contains("README.md", "Loaded 3 rows in 2 tables")
                    .doesNotContain(".gitkeep");
        }
        try (Launch server = Launch.server(folder, "--seed", "seeds")) {
            assertThat(namesOf(server.sdk())).isEmpty();
        }
    }

    @Test
    void aLoadThatIsKilledLeavesNothingAndTheNextStartIsTheFirstAgain() throws Exception {
        Path pipe = folder.resolve("seeds/people.jsonl");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        try (Launch server = new Launch(folder, Map.of(), "serve", "--port", "0", "--seed", "seeds");
                OutputStream rows = Files.newOutputStream(pipe)) {
            // Far more than the pipe and the buffers hold, so the server has stored rows by the time this is written.
            String padding = "\",\"Padding\":\"" + "x".repeat(20_000);
            for (int row = 0; row < 1000; row++) {
                rows.write(person(row + padding).getBytes(UTF_8));
            }
            server.kill();
        }
        Files.delete(pipe);

        seed("people.jsonl", person("only"));
        try (Launch server = Launch.server(folder, "--seed", "seeds")) {
            assertThat(server.sdk().getTableClient("people").listEntities()).hasSize(1);
        }
    }

    @Test
    void seedsLeaveAFolderThatHasTablesAloneButFillMemoryAtEveryStart() throws IOException {
        seed("people.jsonl", person("1"));
        try (Launch server = Launch.server(folder)) {
            server.sdk().createTable("mine");
        }
        try (Launch server = Launch.server(folder, "--seed", "seeds")) {
            assertThat(namesOf(server.sdk())).containsExactly("mine");
        }
        try (Launch server = Launch.server(folder, "--seed", "seeds", "--in-memory")) {
            assertThat(namesOf(server.sdk())).containsExactly("people");
        }
    }

    @Test
    void seedsThatCannotBePlacedStopTheStart() throws IOException {
        assertThat(failedStart("--seed", "nowhere")).contains("--seed takes a folder");
        seed("people.csv", "PartitionKey,RowKey\n");
        seed("PEOPLE.json", "[]");
        assertThat(failedStart("--seed", "seeds")).contains("PEOPLE.json", "people.csv", "the same table");
        seed("Order-items.csv", "PartitionKey,RowKey\n");
        assertThat(failedStart("--seed", "seeds")).contains("no table called 'Order-items'");
    }

    @Test
    void azuritesDataArrivesWholeOrNotAtAll() throws IOException {
        String original = Files.readString(AZURITE_SAMPLE);
        Files.writeString(azuriteFile, original.replace("\"Total", "\"To tal"));
        assertThat(failedStart()).contains(AzuriteFile.NAME, "table Orders, key ('eu', '1')", "nothing was loaded");

        Files.writeString(azuriteFile, original);
        seed("people.jsonl", person("outranked"));
        seed("devstoreaccount1/extra.jsonl", person("1"));
        try (Launch server = Launch.server(folder, "--seed", "seeds")) {
            assertThat(namesOf(server.sdk())).containsExactly("Empty", "extra", "People");
            assertThat(server.sdk().getTableClient("People").listEntities()).hasSize(2);
            TableEntity ada = server.sdk().getTableClient("People").getEntity("uk", "1815");
            assertThat(ada.getProperties())
                    .containsEntry("Age", 36)
                    .containsEntry("Big", 9_007_199_254_740_993L)
                    .containsEntry("Score", 2.0)
                    .containsEntry("Id", UUID.fromString("c9da6455-213d-42c9-9a79-3e9149a57833"))
                    .containsEntry("Born", OffsetDateTime.parse("1815-12-10T00:00:00Z"))
                    .containsEntry("Photo", "hi".getBytes(UTF_8));
            assertThat(original).contains(ada.getETag().replace("\"", "\\\""));
            assertThat(server.sdk().getTableClient("People").getAccessPolicies().getIdentifiers())
                    .singleElement()
                    .satisfies(policy -> {
                        assertThat(policy.getId()).isEqualTo("readers");
                        assertThat(policy.getAccessPolicy().getPermissions()).isEqualTo("r");
                        assertThat(policy.getAccessPolicy().getExpiresOn()).isEqualTo("2099-01-01T00:00:00Z");
                    });
            assertThat(server.sdk().getProperties().getCorsRules())
                    .extracting(rule -> rule.getAllowedOrigins() + " " + rule.getAllowedMethods())
                    .containsExactly("http://localhost:3000 GET,PUT");
            server.sdk().deleteTable("People");
            assertThat(server.terminate().err()).contains("The account shop is imported too");
        }

        Map<String, String> accounts =
                Map.of("AZURITE_ACCOUNTS", "devstoreaccount1:" + AccountKey.DEVELOPMENT_KEY + ";shop:" + KEY);
        try (Launch server = new Launch(folder, accounts, "serve", "--port", "0").ready()) {
            TableServiceClient shop = new TableServiceClientBuilder()
                    .connectionString(server.connectionString()
                            .replace("devstoreaccount1", "shop")
                            .replace(AccountKey.DEVELOPMENT_KEY, KEY))
                    .buildClient();
            assertThat(shop.getTableClient("Orders").getEntity("eu", "1").getProperty("Total"))
                    .isEqualTo(12.5);
            assertThat(namesOf(server.sdk())).containsExactly("Empty", "extra");
        }
        assertThat(azuriteFile).hasSameBinaryContentAs(AZURITE_SAMPLE);
    }

    private void seed(String name, String text) throws IOException {
        Path file = folder.resolve("seeds").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    /** Checks that the server never says it is ready, and returns its last words. */
    private String failedStart(String... options) {
        String[] arguments = Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                .toArray(String[]::new);
        Launch.Exit exit = new Launch(folder, Map.of(), arguments).exit();
        assertThat(exit.status()).isEqualTo(1);
        assertThat(exit.out()).isEmpty();
        return exit.err().substring(exit.err().indexOf("tablerock: "));
    }

    private static String person(String rowKey) {
        return "{\"PartitionKey\":\"p\",\"RowKey\":\"" + rowKey + "\"}\n";
    }

    private static List<String> namesOf(TableServiceClient tables) {
        return tables.listTables().stream().map(TableItem::getName).toList();
    }
}
