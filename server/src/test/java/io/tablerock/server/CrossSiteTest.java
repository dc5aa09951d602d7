package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.auth.AccountKey;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What browsers send for other sites' pages, header by header. The browser tests show that they really do. */
class CrossSiteTest extends ServerTestBase {
    private static final String BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # Origin              | Sec-Fetch-Site | a rule for       | status
                                  |                |                  | 201
            SELF                  |                |                  | 201
            https://proxy.example | same-origin    |                  | 201
            http://evil.example   | cross-site     |                  | 403
            http://evil.example   |                |                  | 403
            http://127.0.0.1:1    | same-site      |                  | 403
            http://127.0.0.1      |                |                  | 403
            null                  | cross-site     |                  | 403
            null                  |                |                  | 403
                                  | cross-site     | *                | 403
            http://evil.example   | cross-site     | https://app.test | 403
            https://app.test      | cross-site     | https://app.test | 201
            https://app.test      |                | *                | 201
            """)
    void aWriteForAnotherOriginNeedsARule(String origin, String site, String allowed, int status) {
        if (allowed != null) {
            allow(allowed, "POST");
        }

        plain("POST", "/things")
                .header("Origin", "SELF".equals(origin) ? "http://" + server.host() : origin)
                .header("Sec-Fetch-Site", site)
                .body(TestServer.entity("p", "r", ""))
                .send()
                .expect(status);

        assertThat(server.keys()).hasSize(status == 201 ? 1 : 0);
    }

    @Test
    void aRuleForReadingAllowsNoWrite() {
        allow("*", "GET");

        plain("GET", "/things").header("Origin", "https://app.test").send().expect(200);
        plain("POST", "/things")
                .header("Origin", "https://app.test")
                .body(TestServer.entity("p", "r", ""))
                .send()
                .expect(403);
    }

    @Test
    void aLinkIsFollowedOnlyIfTheUserIsKnownToHaveTypedIt() {
        TestRequest link = plain("GET", "/things").header("User-Agent", BROWSER);

        link.send().expect(403);
        link.header("Sec-Fetch-Site", "cross-site").send().expect(403);
        link.header("Sec-Fetch-Site", "same-site").send().expect(403);
        link.header("Sec-Fetch-Site", "none").send().expect(200);
        plain("GET", "/things")
                .header("User-Agent", "Mozilla/5.0 (Windows NT; Windows NT 10.0; en-US) WindowsPowerShell/5.1")
                .send()
                .expect(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "https://app.test"})
    void noRuleOpensTheAdminApi(String allowed) {
        allow(allowed, "GET,POST");

        server.request("OPTIONS", "/-/reset")
                .header("Origin", "https://app.test")
                .header("Access-Control-Request-Method", "POST")
                .send()
                .expect(403);
        server.request("POST", "/-/reset")
                .header("Origin", "https://app.test")
                .send()
                .expect(403);
        Reply read = server.request("GET", "/-/tables")
                .header("Origin", "https://app.test")
                .send();

        assertThat(read.expect(403).headers()).doesNotContainKey("Access-Control-Allow-Origin");
    }

    @Test
    void theRefusalDoesNotTellAPrivateAccountFromAnUnknownOne() {
        assertThat(Stream.of(TestServer.PRIVATE, "unknown")
                        .map(account -> server.request("POST", "/Tables")
                                .as(account, TestServer.FIRST_KEY)
                                .header("Origin", "http://evil.example")
                                .send()
                                .verdict()))
                .containsOnly("403 AuthenticationFailed");
    }

    /** With a SAS, and no header that would make a browser ask first. */
    private TestRequest plain(String method, String resource) {
        String expiry = "2999-01-01";
        String signature = TestRequest.sign(
                AccountKey.DEVELOPMENT_KEY, TestServer.DEVELOPMENT + "\nra\nt\no\n\n" + expiry + "\n\n\n2019-02-02\n");
        return server.request(method, resource)
                .header("x-ms-version", null)
                .header("x-ms-date", null)
                .sas("sv=2019-02-02&ss=t&srt=o&sp=ra&se=" + expiry + "&sig=" + TestServer.encode(signature));
    }

    private void allow(String origin, String methods) {
        server.request("PUT", BackupTest.SETTINGS_PATH)
                .body(BackupTest.SETTINGS.replace("*", origin).replace("GET", methods))
                .send()
                .expect(202);
    }
}
