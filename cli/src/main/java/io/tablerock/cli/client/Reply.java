package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablerock.cli.console.Json;
import io.tablerock.protocol.http.Body;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A whole response, of any status. {@code header} finds a header by its name in any case. */
public record Reply(int status, UnaryOperator<@Nullable String> header, Body body) {
    public JsonNode json() {
        return Json.read(Arrays.copyOfRange(body.array(), body.offset(), body.offset() + body.length()));
    }

    public String text() {
        return new String(body.array(), body.offset(), body.length(), UTF_8);
    }
}
