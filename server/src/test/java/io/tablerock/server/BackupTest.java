package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.model.Limits;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Backup and restore over HTTP. The format's own checks are tested in the engine. */
class BackupTest extends ServerTestBase {
    static final String POLICY =
            "<SignedIdentifiers><SignedIdentifier><Id>readers</Id><AccessPolicy><Permission>r</Permission></AccessPolicy></SignedIdentifier></SignedIdentifiers>";
    static final String SETTINGS_PATH = "/?restype=service&comp=properties";
    static final String SETTINGS =
            "<StorageServiceProperties><Cors><CorsRule><AllowedOrigins>*</AllowedOrigins><AllowedMethods>GET</AllowedMethods>"
                    + "<MaxAgeInSeconds>5</MaxAgeInSeconds><ExposedHeaders/><AllowedHeaders/></CorsRule></Cors></StorageServiceProperties>";

    @Test
    void bringsBackRowsWithTheirETagsPoliciesAndSettingsOnAServerWhoseClockIsBehind() throws IOException {
        server.insert("p", "r", "\"big@odata.type\":\"Edm.Int64\",\"big\":\"9007199254740993\",\"half\":\"\\ud800\"")
                .expect(201);
        server.request("PUT", "/things?comp=acl").body(POLICY).send().expect(204);
        server.request("PUT", SETTINGS_PATH).body(SETTINGS).send().expect(202);
        server.createTable("Empty").expect(201);

        try (TestServer other = new TestServer()) {
            other.now.set(server.now.get().minusSeconds(86_400));
            assertThat(other.request("PUT", "/-/restore")
                            .body(backupOf(server))
                            .send()
                            .expect(200)
                            .body())
                    .isEqualTo("{\"tables\":2,\"entities\":1,\"expired\":0}");

            for (String resource : List.of("/Tables", "/things()", "/things?comp=acl", SETTINGS_PATH)) {
                assertThat(other.get(resource).body().replace(other.host(), server.host()))
                        .isEqualTo(server.get(resource).expect(200).body());
            }
            assertThat(timestampOf(other.insert("p", "later", "")))
                    .isAfter(timestampOf(server.get(TestServer.at("p", "r"))));
        }
    }

    @Test
    void overwritesOnlyWhenThePathSaysSo() throws IOException {
        server.insert("p", "backed", "").expect(201);
        server.createTable("absent").expect(201);
        byte[] backup = backupOf(server);
        server.request("DELETE", "/Tables('absent')").send().expect(204);
        server.insert("p", "later", "").expect(201);
        server.createTable("unrelated").expect(201);

        Reply refused = restore("/-/restore?replace=true", backup);
        assertThat(refused.verdict()).isEqualTo("409 TableAlreadyExists");
        assertThat(refused.message()).contains("things");
        assertThat(server.get("/Tables").keys()).containsExactly("things", "unrelated");

        restore("/-/tables/ABSENT/restore", backup).expect(200);
        assertThat(restore("/-/tables/unrelated/restore/replace", backup).verdict())
                .isEqualTo("404 TableNotFound");
        assertThat(server.keys()).containsExactly("p/backed", "p/later");

        restore("/-/restore/replace", backup).expect(200);
        assertThat(server.keys()).containsExactly("p/backed");
        assertThat(server.get("/Tables").keys()).containsExactly("absent", "things", "unrelated");
    }

    @Test
    void rowsThatHaveExpiredSinceAreCountedAndComeBackOnlyIfAskedFor() throws IOException {
        server.insert("p", "r", "").expect(201);
        server.request("POST", "/-/tables/things/ttl/60").send().expect(204);
        byte[] backup = backupOf(server);
        server.now.updateAndGet(time -> time.plusSeconds(61));

        assertThat(restore("/-/restore/replace", backup).body())
                .isEqualTo("{\"tables\":1,\"entities\":0,\"expired\":1}");
        assertThat(server.keys()).isEmpty();
        restore("/-/tables/things/restore/replace/without-ttl", backup).expect(200);
        assertThat(server.keys()).containsExactly("p/r");
    }

    @Test
    void otherSettingsAreNotOverwrittenUnasked() throws IOException {
        server.request("PUT", SETTINGS_PATH).body(SETTINGS).send().expect(202);
        byte[] backup = backupOf(server);
        server.request("DELETE", "/Tables('things')").send().expect(204);
        server.request("PUT", SETTINGS_PATH)
                .body(SETTINGS.replace(">5<", ">6<"))
                .send()
                .expect(202);

        assertThat(restore("/-/restore", backup).verdict()).isEqualTo("409 ResourceAlreadyExists");
        assertThat(server.get("/Tables").keys()).isEmpty();
        restore("/-/restore/replace", backup).expect(200);
        assertThat(server.get(SETTINGS_PATH).body()).contains(">5<");
    }

    @Test
    void streamsMoreThanARequestMayHoldAndAnInterruptedRestoreChangesNothing() throws IOException {
        String wide = IntStream.range(0, 10)
                .mapToObj(i -> "\"s" + i + "\":\"" + "x".repeat(30_000) + "\"")
                .collect(Collectors.joining(","));
        IntStream.range(0, 30).forEach(i -> server.insert("p", "r" + i, wide).expect(201));
        byte[] request = server.request("PUT", "/-/restore/replace")
                .header("Expect", "100-continue")
                .body(backupOf(server))
                .bytes();
        assertThat(request.length).isGreaterThan(2 * Limits.BODY_BYTES_MAX);
        server.request("POST", "/-/tables/things/truncate").send().expect(204);

        try (Socket socket = server.connect()) {
            socket.getOutputStream().write(request, 0, request.length - 1);
            socket.shutdownOutput();
            Reply.read(socket.getInputStream()).expect(100);
            assertThat(Reply.read(socket.getInputStream()).message()).isEqualTo("The backup did not arrive whole.");
        }
        assertThat(server.keys()).isEmpty();

        try (Socket socket = server.connect()) {
            socket.getOutputStream().write(request);
            socket.getOutputStream()
                    .write(server.request("GET", "/-/tables/things/stats").bytes());
            Reply.read(socket.getInputStream()).expect(100);
            Reply.read(socket.getInputStream()).expect(200);
            assertThat(Reply.read(socket.getInputStream()).json().get("rows").asInt())
                    .isEqualTo(30);
        }
    }

    static byte[] backupOf(TestServer server) throws IOException {
        try (Socket socket = server.connect()) {
            socket.getOutputStream().write(server.request("GET", "/-/backup").bytes());
            InputStream in = new BufferedInputStream(socket.getInputStream());
            return Reply.readHead(in).expect(200).readBody(in);
        }
    }

    private Reply restore(String resource, byte[] backup) {
        return server.request("PUT", resource).body(backup).send();
    }

    private static Instant timestampOf(Reply entity) {
        return Instant.parse(entity.json().get("Timestamp").asText());
    }
}
