package io.tablerock.server.service;

import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.util.Optional;

/** {@code GET /-/health}: 200 while the server takes reads and writes, and 503 with the reason while it does not. */
final class Health {
    /** No account can be called {@code -}, and no table either. */
    static final String PATH = "/-/health";

    private Health() {}

    static Response respond(Optional<String> trouble, boolean takesReads) {
        String status = takesReads ? "read-only" : "unavailable";

        // The reasons are the store's own fixed sentences, so they need no escaping.
        String json = trouble.map(reason -> "{\"status\":\"" + status + "\",\"reason\":\"" + reason + "\"}")
                .orElse("{\"status\":\"ok\"}");
        return new Response(trouble.isEmpty() ? 200 : 503)
                .header("Cache-Control", "no-store")
                .body("application/json", new ByteWriter(json.length()).latin1(json));
    }
}
