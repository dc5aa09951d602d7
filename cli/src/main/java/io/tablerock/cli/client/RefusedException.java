package io.tablerock.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.model.ServiceError;

/** The service answered with an error. */
public final class RefusedException extends CommandException {
    private final int status;
    private final String code;
    private final String reason;

    private RefusedException(int status, String code, String reason, ConnectionString from) {
        super(reason + " (" + (status + " " + code).strip() + " from " + from + ")");
        this.status = status;
        this.code = code;
        this.reason = reason;
    }

    static RefusedException of(Reply reply, ConnectionString from) {
        JsonNode error = reply.json().path("odata.error");
        String code =
                error.path("code").asText(requireNonNullElse(reply.header().apply("x-ms-error-code"), ""));
        // Later lines hold the request's id and time, and may repeat the signature.
        String reason =
                error.path("message").path("value").asText().lines().findFirst().orElse("The request failed.");
        return new RefusedException(reply.status(), code, reason, from);
    }

    public int status() {
        return status;
    }

    public boolean is(ServiceError error) {
        return code.equals(error.code());
    }

    String reason() {
        return reason;
    }
}
