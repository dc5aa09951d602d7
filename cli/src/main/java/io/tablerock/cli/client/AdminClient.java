package io.tablerock.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Calls the API that Tablerock has under {@code -/}, and that other table services lack. */
public final class AdminClient {
    private static final String PREFIX = "-/";
    private static final String MARK = "x-tablerock-admin";
    /** An answer may wait for a scan of a whole table, however large. */
    private static final int NO_TIME_LIMIT = 0;

    private final ServiceClient service;

    public AdminClient(ServiceClient service) {
        this.service = service;
    }

    /** Whether the service is Tablerock, and the connection has the key that its admin API takes. */
    public boolean isAvailable() {
        return service.connection().key() != null
                && isMarked(attempt(ServiceRequest.of("GET", PREFIX + "tables"), ServiceClient.SILENCE_MILLIS_MAX));
    }

    /**
     * Sends one request, once, and returns the JSON of its answer. Throws {@link CommandException} unless it succeeds.
     *
     * @param path what follows {@code -/}, percent-encoded
     * @param json a map, list or record to send as the body, or null
     */
    public JsonNode send(String method, String path, @Nullable Object json) {
        return accepted(attempt(request(method, path).withJson(json), NO_TIME_LIMIT))
                .json();
    }

    private ServiceRequest request(String method, String path) {
        if (service.connection().key() == null) {
            throw new CommandException("this command needs the account's key, not a shared access signature");
        }
        return ServiceRequest.of(method, PREFIX + path);
    }

    private Reply attempt(ServiceRequest request, int silenceMillisMax) {
        try {
            return service.attempt(request, silenceMillisMax);
        } catch (IOException lost) {
            throw service.unreachable(lost);
        }
    }

    private Reply accepted(Reply reply) {
        if (!isMarked(reply) && reply.status() != 403 && reply.status() != 503) {
            throw new CommandException(
                    "this command needs a Tablerock server, and " + service.connection() + " is not one");
        }
        return service.accepted(reply);
    }

    private static boolean isMarked(Reply reply) {
        return reply.header().apply(MARK) != null;
    }
}
