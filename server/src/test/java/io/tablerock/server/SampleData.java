package io.tablerock.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;

/**
 * Makes a data folder and a backup that use every kind of key and record. Each released format has such a pair under
 * {@code src/test/resources}, which is never made again. Run this with the folder for a new format.
 */
final class SampleData {
    static final Instant MADE_AT = Instant.parse("2027-01-01T00:00:00Z");

    static final String EVERY_TYPE =
            "\"text\":\"\\u00e9\\ud83d\\ude00\\u0000\",\"bytes@odata.type\":\"Edm.Binary\",\"bytes\":\"AAH/\",\"flag\":true,\"int\":-7,"
                    + "\"long@odata.type\":\"Edm.Int64\",\"long\":\"9007199254740993\",\"double\":1.5,"
                    + "\"time@odata.type\":\"Edm.DateTime\",\"time\":\"2024-05-06T07:08:09.1234567Z\","
                    + "\"guid@odata.type\":\"Edm.Guid\",\"guid\":\"00112233-4455-6677-8899-aabbccddeeff\"";

    private SampleData() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path target = Files.createDirectories(Path.of(arguments[0]));
        Path folder = Files.createTempDirectory("sample");
        try (TestServer server = open(folder).withTable()) {
            server.request("PUT", "/things?comp=acl")
                    .body(BackupTest.POLICY)
                    .send()
                    .expect(204);
            server.request("PUT", BackupTest.SETTINGS_PATH)
                    .body(BackupTest.SETTINGS)
                    .send()
                    .expect(202);
            server.insert("a", "flushed", EVERY_TYPE).expect(201);
            server.insert("a", "deleted", "\"int\":-7").expect(201);
            QueryAdminTest.index(server, "int");
            server.request("POST", "/-/tables/things/ttl/3600").send().expect(204);
        }
        try (TestServer server = open(folder)) {
            Thread.sleep(1000); // For compaction to settle, since the files are copied from under the server.
            server.insert("b", "logged", "\"int\":-7").expect(201);
            server.request("DELETE", TestServer.at("a", "deleted"))
                    .header("If-Match", "*")
                    .send()
                    .expect(204);
            server.createTable("Empty").expect(201);
            server.createTable("dropped").expect(201);
            server.request("DELETE", "/Tables('dropped')").send().expect(204);
            Files.write(target.resolve("account.backup"), BackupTest.backupOf(server));
            // While the server runs, so that the last writes are in the log alone, as after a crash.
            copy(folder, target.resolve("data"));
        }
    }

    static TestServer open(Path folder) {
        return new TestServer(folder, MADE_AT);
    }

    /** Leaves out what a folder does not need in order to open. */
    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(
                            path -> !path.getFileName().toString().matches("BALLAST|LOCK|LOG.*|OPTIONS.*"))
                    .toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
