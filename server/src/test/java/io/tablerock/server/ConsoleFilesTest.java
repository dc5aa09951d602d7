package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the console's files are served. What they do is for the browser tests. */
class ConsoleFilesTest extends ServerTestBase {
    @ParameterizedTest
    @CsvSource({"'',text/html", "/,text/html", "/main.js,text/javascript", "/lit-html/lit-html.js,text/javascript"})
    void needNoKeyAndComeUnderAStrictPolicy(String path, String type) {
        Reply reply = fetch(path).expect(200);

        assertThat(reply.header("Content-Type")).startsWith(type);
        assertThat(reply.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/missing.js",
                "/../web/main.js",
                "/%2e%2e/web/main.js",
                "/../WebConsole.class",
                "//main.js",
                "/views"
            })
    void nothingElseIsServed(String path) {
        fetch(path).expect(404);
    }

    private Reply fetch(String path) {
        return server.request("GET", "/-/console" + path).under("").scheme(null).send();
    }
}
