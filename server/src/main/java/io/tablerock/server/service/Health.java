package io.tablerock.server.service;

import io.tablerock.engine.store.Trouble;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.util.Optional;

/** {@code GET /-/health}: whether the server takes reads and writes, and the reason if it refuses any. */
final class Health {
    /** No account can be called {@code -}, and no table either. */
    static final String PATH = "/-/health";

    private Health() {}

    static Response respond(Optional<Trouble> trouble) {
        // The reasons are the store's own fixed sentences, so they need no escaping.
        String json = trouble.map(it -> "{\"status\":\"" + statusOf(it) + "\",\"reason\":\"" + it.reason() + "\"}")
                .orElse("{\"status\":\"ok\"}");
        // Every server lacks the same keys, so a load balancer that dropped them for it would lose the rest too.
        boolean serves = trouble.isEmpty() || trouble.get().extent() == Trouble.Extent.SOME_KEYS;
        return new Response(serves ? 200 : 503)
                .header("Cache-Control", "no-store")
                .body("application/json", new ByteWriter(json.length()).latin1(json));
    }

    private static String statusOf(Trouble trouble) {
        return switch (trouble.extent()) {
            case SOME_KEYS -> "degraded";
            case WRITES -> "read-only";
            case EVERYTHING -> "unavailable";
        };
    }
}
