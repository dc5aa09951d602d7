package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each format's {@link SampleData} holds must open, whole, in every later version. */
class ReleasedFormatsTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

    @TempDir
    Path scratch;

    @Test
    void aDataFolderOfFormatOneOpens() throws IOException {
        SampleData.copy(FORMAT_1.resolve("data"), scratch.resolve("data"));

        try (TestServer server = SampleData.open(scratch.resolve("data"))) {
            assertHoldsTheSample(server);
        }
    }

    @Test
    void aBackupOfFormatOneRestores() throws IOException {
        try (TestServer server = SampleData.open(scratch)) {
            server.request("PUT", "/-/restore")
                    .body(Files.readAllBytes(FORMAT_1.resolve("account.backup")))
                    .send()
                    .expect(200);

            assertHoldsTheSample(server);
        }
    }

    private static void assertHoldsTheSample(TestServer server) {
        assertThat(server.get("/Tables").keys()).containsExactly("Empty", "things");
        assertThat(server.keys()).containsExactly("a/flushed", "b/logged");
        Reply entity = server.get(TestServer.at("a", "flushed"));
        assertThat(entity.body()).endsWith(SampleData.EVERY_TYPE + "}");
        assertThat(entity.header("ETag")).isEqualTo("W/\"datetime'2027-01-01T00%3A00%3A00.0000004Z'\"");
        assertThat(server.get("/things?comp=acl").body()).contains("<Id>readers</Id>", "<Permission>r</Permission>");
        assertThat(server.get(BackupTest.SETTINGS_PATH).body()).contains("<MaxAgeInSeconds>5</MaxAgeInSeconds>");
        assertThat(server.get("/-/tables/things/explain?$filter=int%20eq%20-7").body())
                .contains("\"method\":\"index\"", "\"rowsScanned\":2,\"rowsReturned\":2");
        assertThat(server.get("/-/tables/things/ttl").body()).isEqualTo("{\"seconds\":3600}");
    }
}
