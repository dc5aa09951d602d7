package io.tablerock.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.CommandException;
import io.tablerock.protocol.model.ServiceError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service answered with an error. */
public final class RefusedException extends CommandException {
    /** In a batch, the message starts with the position of the operation at fault. */
    private static final Pattern MESSAGE = Pattern.compile("(?:(\\d\\d?):)?(.*)");

    private record Explanation(String code, int index, String reason) {}

    private final int status;
    private final Explanation explanation;
    private final boolean mayHaveLanded;

    RefusedException(Reply reply, ConnectionString from, boolean mayHaveLanded) {
        this(reply.status(), explanationIn(reply), from, mayHaveLanded);
    }

    private RefusedException(int status, Explanation explanation, ConnectionString from, boolean mayHaveLanded) {
        super(explanation.reason + " (" + (status + " " + explanation.code).strip() + " from " + from + ")");
        this.status = status;
        this.explanation = explanation;
        this.mayHaveLanded = mayHaveLanded;
    }

    public int status() {
        return status;
    }

    public boolean is(ServiceError error) {
        return explanation.code.equals(error.code());
    }

    int index() {
        return explanation.index;
    }

    /** Whether some attempt at the request may have been carried out, in which case that may be why this one failed. */
    boolean mayHaveLanded() {
        return mayHaveLanded;
    }

    private static Explanation explanationIn(Reply reply) {
        JsonNode error = reply.json().path("odata.error");
        // Azurite, and Azure for some errors, answer in XML whatever was asked for.
        String code = error.path("code").asText(element("Code", reply));
        // Later lines hold the request's id and time, and may repeat the signature.
        Matcher message = MESSAGE.matcher(error.path("message").path("value").asText(element("Message", reply)));
        boolean explained = message.lookingAt() && !message.group(2).isEmpty();
        return new Explanation(
                code,
                message.group(1) == null ? 0 : Integer.parseInt(message.group(1)),
                explained ? message.group(2) : "The request failed.");
    }

    private static String element(String name, Reply reply) {
        Matcher content =
                Pattern.compile("(?i)<(?:m:)?" + name + "\\b[^<>]*>([^<]*)").matcher(reply.text());
        return content.find() ? content.group(1) : "";
    }
}
