package io.tablerock.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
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

    /** What the server says of itself to anyone, or a missing node if it is not Tablerock. */
    public JsonNode health() {
        ServiceClient anonymous = new ServiceClient(
                new ConnectionString(service.connection().endpoint().resolve("/"), "", null, ""));
        return new AdminClient(anonymous)
                .attempt(ServiceRequest.of("GET", PREFIX + "health"), ServiceClient.SILENCE_MILLIS_MAX)
                .json();
    }

    /** The body of a GET as it arrives. Reading it throws if the server breaks off. */
    public InputStream download(String path) {
        try {
            HttpURLConnection exchange = service.open(request("GET", path), ServiceClient.SILENCE_MILLIS_MAX);
            if (exchange.getResponseCode() != 200 || exchange.getHeaderField(MARK) == null) {
                accepted(service.replyTo(exchange));
            }
            return exchange.getInputStream();
        } catch (IOException lost) {
            throw service.unreachable(lost);
        }
    }

    /** PUTs all of {@code content}, and returns the JSON of the answer. An {@link IOException} comes from reading it. */
    public JsonNode upload(String path, InputStream content) throws IOException {
        // Nobody's data goes to a service that has no use for it.
        send("GET", "tables", null);
        return accepted(StreamedPut.send(service, request("PUT", path), content))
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
        if (!isMarked(reply) && reply.status() != 403 && !reply.isTransient()) {
            throw new CommandException(
                    "this command needs a Tablerock server, and " + service.connection() + " is not one");
        }
        return service.accepted(reply);
    }

    private static boolean isMarked(Reply reply) {
        return reply.header().apply(MARK) != null;
    }
}
