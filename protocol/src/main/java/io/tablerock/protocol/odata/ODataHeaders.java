package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Response;

/** The headers that Azure puts on table, entity and batch responses, and not on those of its XML operations. */
final class ODataHeaders {
    private ODataHeaders() {}

    static Response addTo(Response response) {
        return response.header("X-Content-Type-Options", "nosniff").header("Cache-Control", "no-cache");
    }
}
