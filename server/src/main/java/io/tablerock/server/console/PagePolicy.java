package io.tablerock.server.console;

import io.tablerock.protocol.http.Response;

/** What a browser is told to allow the console, and to allow other sites to do with it. */
final class PagePolicy {
    /** The one Trusted Types policy is the template library's, which turns only the source's own literals into markup. */
    private static final String CONTENT_SECURITY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types lit-html";

    private PagePolicy() {}

    static Response apply(Response response) {
        return response.header("Content-Security-Policy", CONTENT_SECURITY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cross-Origin-Opener-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Referrer-Policy", "same-origin");
    }
}
