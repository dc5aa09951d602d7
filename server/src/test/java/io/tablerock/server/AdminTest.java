package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.auth.AccountKey;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may call the admin API, and its calls on tables. */
class AdminTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource({
        "GET,backup",
        "PUT,restore/replace",
        "POST,reset",
        "POST,tables/things/truncate",
        "GET,tables",
        "GET,nothing"
    })
    void takesFullSharedKeyAndNothingElse(String method, String path) {
        server.insert("p", "r", "").expect(201);
        String signed = TestServer.DEVELOPMENT + "\nrwdlacup\nt\nsco\n\n2999-01-01\n\n\n2019-02-02\n";
        String sas = "sv=2019-02-02&ss=t&srt=sco&sp=rwdlacup&se=2999-01-01&sig="
                + TestServer.encode(TestRequest.sign(AccountKey.DEVELOPMENT_KEY, signed));
        server.request("GET", "/Tables").sas(sas).send().expect(200);

        for (TestRequest request : List.of(
                server.request(method, "/-/" + path).scheme(null),
                server.request(method, "/-/" + path).scheme("SharedKeyLite"),
                server.request(method, "/-/" + path).sas(sas),
                server.request(method, "/-/" + path).header("Authorization", "Bearer a.b.c"),
                server.request(method, "/-/" + path).as(TestServer.DEVELOPMENT, TestServer.FIRST_KEY),
                server.request(method, "/-/" + path)
                        .header(
                                "Authorization",
                                server.request("HEAD", "/-/" + path).authorization()))) {
            Reply reply = request.send();
            assertThat(reply.verdict()).isEqualTo("403 AuthenticationFailed");
            assertThat(reply.header("x-tablerock-admin")).isEqualTo("1");
        }
        assertThat(server.keys()).containsExactly("p/r");
    }

    @Test
    void refusesWhatItDoesNotKnowAndChangesAtTheSecondary() {
        assertThat(server.get("/-/nothing").verdict()).isEqualTo("400 InvalidUri");
        assertThat(server.get("/-/reset").verdict()).isEqualTo("405 UnsupportedHttpVerb");
        assertThat(post("/-/tables/absent/truncate").verdict()).isEqualTo("404 TableNotFound");
        assertThat(post("/-/tables/a_b/truncate").verdict()).isEqualTo("400 InvalidResourceName");
        assertThat(server.request("POST", "/-/reset")
                        .under("/" + TestServer.DEVELOPMENT + "-secondary")
                        .send()
                        .verdict())
                .isEqualTo("403 InsufficientAccountPermissions");
    }

    @Test
    void answersInHostStyleToo() {
        Reply reply = server.request("GET", "/-/tables")
                .under("")
                .header("Host", TestServer.DEVELOPMENT + ".table.localhost")
                .send();

        assertThat(reply.expect(200).json().at("/tables/0/name").asText()).isEqualTo("things");
    }

    @Test
    void truncateEmptiesOneTableAndKeepsItsPolicies() {
        server.request("PUT", "/things?comp=acl").body(BackupTest.POLICY).send().expect(204);
        server.insert("p", "old", "").expect(201);

        post("/-/tables/THINGS/truncate").expect(204);
        server.insert("p", "new", "").expect(201);

        assertThat(server.keys()).containsExactly("p/new");
        assertThat(server.get("/things?comp=acl").body()).contains("<Id>readers</Id>");
    }

    @Test
    void resetLeavesOneAccountAsNew() {
        String settings = server.get(BackupTest.SETTINGS_PATH).body();
        server.request("PUT", BackupTest.SETTINGS_PATH)
                .body(BackupTest.SETTINGS)
                .send()
                .expect(202);
        server.insert("p", "r", "").expect(201);
        server.request("POST", "/Tables")
                .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                .body("{\"TableName\":\"kept\"}")
                .send()
                .expect(201);

        post("/-/reset").expect(204);

        assertThat(server.get("/Tables").keys()).isEmpty();
        assertThat(server.get(BackupTest.SETTINGS_PATH).body()).isEqualTo(settings);
        assertThat(server.withTable().keys()).isEmpty();
        assertThat(server.request("GET", "/Tables")
                        .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                        .send()
                        .keys())
                .containsExactly("kept");
    }

    @Test
    void statsCountAsAzureDoes() {
        server.insert("", "1", "").expect(201);
        server.insert("b", "1", "\"n\":1").expect(201);
        server.insert("b", "2", "\"s\":\"xyz\"").expect(201);

        assertThat(server.get("/-/tables/things/stats").expect(200).body())
                .isEqualTo(
                        "{\"rows\":3,\"bytes\":56,\"partitions\":2,\"largestPartitions\":["
                                + "{\"partitionKey\":\"b\",\"rows\":2,\"bytes\":50},{\"partitionKey\":\"\",\"rows\":1,\"bytes\":6}]}");
    }

    private Reply post(String resource) {
        return server.request("POST", resource).send();
    }
}
