package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.server.account.AccountList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shared Key, accounts and addresses. */
class AuthenticationTest extends ServerTestBase {
    private static final String FAILED = "403 AuthenticationFailed";

    @ParameterizedTest
    @ValueSource(strings = {"SharedKey", "SharedKeyLite"})
    void eitherKeyOfAnAccountOpensItAndNoOtherDoes(String scheme) {
        assertThat(list().scheme(scheme)
                        .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                        .send()
                        .verdict())
                .isEqualTo("200");
        assertThat(list().scheme(scheme)
                        .as(TestServer.PRIVATE, TestServer.SECOND_KEY)
                        .send()
                        .verdict())
                .isEqualTo("200");
        assertThat(list().scheme(scheme)
                        .as(TestServer.PRIVATE, AccountKey.DEVELOPMENT_KEY)
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(list().scheme(scheme).under("/" + TestServer.PRIVATE).send().verdict())
                .isEqualTo(FAILED);
        assertThat(list().scheme(scheme)
                        .as("nobody", TestServer.FIRST_KEY)
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
    }

    @Test
    void aSignatureIsGoodForItsOwnRequestAlone() {
        String toRead = server.request("GET", "/Tables('things')").authorization();

        assertThat(server.request("DELETE", "/Tables('things')")
                        .header("Authorization", toRead)
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(list().header("Authorization", toRead).send().verdict()).isEqualTo(FAILED);
        assertThat(server.request("GET", "/things?comp=acl")
                        .header(
                                "Authorization",
                                server.request("GET", "/things").authorization())
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(server.request("GET", "/Tables('things')")
                        .header("Authorization", toRead)
                        .send()
                        .verdict())
                .isEqualTo("200");
    }

    @ParameterizedTest
    @CsvSource({"-900, 200", "900, 200", "-901, " + FAILED, "901, " + FAILED})
    void theDateMustBeWithinFifteenMinutes(int offsetSeconds, String verdict) {
        assertThat(list().dated(server.now.get().plusSeconds(offsetSeconds))
                        .send()
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void missingAndMalformedCredentials() {
        assertThat(list().scheme(null).send().verdict()).isEqualTo(FAILED);
        assertThat(list().header("x-ms-date", null).send().verdict()).isEqualTo(FAILED);
        assertThat(list().header("x-ms-date", "soon").send().verdict()).isEqualTo(FAILED);
        assertThat(list().header("Authorization", "SharedKey devstoreaccount1:")
                        .send()
                        .verdict())
                .isEqualTo(FAILED);
        assertThat(list().header("Authorization", "Basic abc").send().verdict())
                .isEqualTo("400 InvalidAuthenticationInfo");
        assertThat(list().header("Authorization", "Bearer abc").send().verdict())
                .isEqualTo(FAILED);
        assertThat(list().scheme(null)
                        .header("x-ms-client-request-id", "mine")
                        .send()
                        .headers())
                .containsEntry("Content-Type", "application/json")
                .doesNotContainKeys("x-ms-version", "x-ms-client-request-id");
    }

    @Test
    void accountsShareNothing() {
        server.insert("p", "r", "");
        assertThat(list().as(TestServer.PRIVATE, TestServer.FIRST_KEY).send().keys())
                .isEmpty();
        server.request("POST", "/Tables")
                .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                .body("{\"TableName\":\"things\"}")
                .send()
                .expect(201);

        // The part's URL names the development account, which this key must not reach.
        new TestBatch()
                .insert("p", "private", "")
                .to(server)
                .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                .send()
                .expect(202);

        assertThat(server.request("GET", "/things")
                        .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                        .send()
                        .keys())
                .containsExactly("p/private");
        assertThat(server.keys()).containsExactly("p/r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.1.2.3:1",
                "[::1]:10002",
                "tablerock",
                "LOCALHOST.:80",
                "host.docker.internal:10002",
                "a.b.localhost",
                "x.test",
                "nas.local",
                "tables.example.com",
                "a.example.org"
            })
    void theDevelopmentAccountAnswersAtHostsThatNobodyElseCanOwn(String host) {
        assertThat(list().header("Host", host)
                        .send()
                        .json()
                        .get("odata.metadata")
                        .asText())
                .isEqualTo("http://" + host + "/devstoreaccount1/$metadata#Tables");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "evil.example.com",
                "127.0.0.1.example.com",
                "localhost.example.com:10002",
                "example.com.",
                "example.com..",
                "notexample.org",
                "x.attest",
                "devstoreaccount1.example.com"
            })
    void butAtNoOtherThoughAPrivateAccountDoes(String host) {
        assertThat(list().header("Host", host).send().expect(403).message()).contains("--allowed-host");
        assertThat(list().header("Host", host)
                        .as(TestServer.PRIVATE, TestServer.FIRST_KEY)
                        .send()
                        .verdict())
                .isEqualTo("200");
    }

    @Test
    void aHostThatWouldBreakOutOfALinkIsRefused() {
        assertThat(list().header("Host", "a\"b").send().status()).isEqualTo(400);
    }

    @Test
    void hostStyle() {
        Reply inserted = server.request("POST", "/things")
                .under("")
                .header("Host", "devstoreaccount1.table.localhost")
                .body(TestServer.entity("p", "r", ""))
                .send();

        assertThat(inserted.header("Location"))
                .isEqualTo("http://devstoreaccount1.table.localhost" + TestServer.at("p", "r"));
        assertThat(server.request("GET", "/?restype=service&comp=stats")
                        .under("")
                        .header("Host", "devstoreaccount1-secondary.localhost")
                        .send()
                        .body())
                .contains("<Status>live</Status>");
    }

    @Test
    void theSecondaryReadsTheSameDataAndWritesNone() {
        String secondary = "/devstoreaccount1-secondary";
        server.insert("p", "r", "");

        assertThat(server.request("GET", "/things").under(secondary).send().keys())
                .containsExactly("p/r");
        assertThat(list().under(secondary)
                        .header("Authorization", list().authorization())
                        .send()
                        .verdict())
                .isEqualTo("200");
        assertThat(list().under(secondary + "/devstoreaccount1")
                        .header("Authorization", list().authorization())
                        .send()
                        .verdict())
                .isEqualTo("200");
        assertThat(server.request("DELETE", "/Tables('things')")
                        .under(secondary)
                        .send()
                        .verdict())
                .isEqualTo("403 InsufficientAccountPermissions");
        assertThat(new TestBatch()
                        .insert("p", "s", "")
                        .to(server)
                        .under(secondary)
                        .send()
                        .parts()
                        .get(0)
                        .verdict())
                .isEqualTo("403 InsufficientAccountPermissions");
        assertThat(server.keys()).containsExactly("p/r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "one:YQ==;two:Yg==:Yw==;",
                "\ufeffone:YQ==\r\n\r\n# a comment; with:a semicolon\r\n two : Yg== : Yw== # another\r\n"
            })
    void accountListsAsPeopleWriteThem(String text) {
        assertThat(AccountList.parse(text))
                .extracting(account -> account.name() + account.keys().size())
                .containsExactly("one1", "two2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# nothing",
                "c2VjcmV0",
                "one:c2VjcmV0!",
                "One:c2VjcmV0",
                "one:",
                "one:c2VjcmV0:c2VjcmV0:c2VjcmV0"
            })
    void badAccountListsAreRefusedWithoutQuotingAKey(String text) {
        assertThatThrownBy(() -> AccountList.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("c2VjcmV0");
    }

    private TestRequest list() {
        return server.request("GET", "/Tables");
    }
}
