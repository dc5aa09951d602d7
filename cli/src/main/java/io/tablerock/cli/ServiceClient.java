package io.tablerock.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablerock.protocol.auth.AccountKey;
import io.tablerock.protocol.auth.SharedKey;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Headers;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.Ticks;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sends signed requests to any table service: this one, Azurite or Azure. */
final class ServiceClient {
    private static final int TIMEOUT_MILLIS = 30_000;

    /** A successful response. */
    record Reply(JsonNode body, UnaryOperator<@Nullable String> header) {}

    private final ConnectionString connection;
    private final ObjectMapper json = new ObjectMapper();

    ServiceClient(ConnectionString connection) {
        this.connection = connection;
    }

    /** {@code resource} is percent-encoded and may have a query. Throws {@link CommandException} unless it succeeds. */
    Reply send(String method, String resource, @Nullable Map<String, ?> body) {
        try {
            HttpURLConnection exchange = open(method, resource);
            if (body != null) {
                exchange.setDoOutput(true);
                json.writeValue(exchange.getOutputStream(), body);
            }
            int status = exchange.getResponseCode();
            if (status >= 300) {
                throw refusal(status, exchange.getErrorStream());
            }
            try (InputStream content = exchange.getInputStream()) {
                return new Reply(json.readTree(content), exchange::getHeaderField);
            }
        } catch (JsonProcessingException notJson) {
            throw new CommandException(connection + " does not answer as a table service does");
        } catch (IOException unreachable) {
            throw new CommandException("cannot reach " + connection + ": "
                    + (unreachable instanceof UnknownHostException ? "no such host" : unreachable.getMessage()));
        }
    }

    private HttpURLConnection open(String method, String resource) throws IOException {
        String sas = connection.key() != null ? "" : (resource.contains("?") ? "&" : "?") + connection.sas();
        String url = connection.endpoint() + resource + sas;
        if (!(URI.create(url).toURL().openConnection() instanceof HttpURLConnection exchange)) {
            throw new CommandException("the endpoint must be an http or https URL");
        }
        Headers signed = new Headers()
                .add(Header.MS_DATE, HttpDate.format(Ticks.of(Instant.now())))
                .add(Header.CONTENT_TYPE, "application/json");
        exchange.setRequestMethod(method);
        exchange.setInstanceFollowRedirects(false);
        exchange.setConnectTimeout(TIMEOUT_MILLIS);
        exchange.setReadTimeout(TIMEOUT_MILLIS);
        exchange.setRequestProperty("x-ms-date", signed.get(Header.MS_DATE));
        exchange.setRequestProperty("Content-Type", signed.get(Header.CONTENT_TYPE));
        exchange.setRequestProperty("x-ms-version", "2019-02-02");
        exchange.setRequestProperty("DataServiceVersion", "3.0");
        exchange.setRequestProperty("Accept", "application/json;odata=nometadata");
        AccountKey key = connection.key();
        if (key != null) {
            exchange.setRequestProperty(
                    "Authorization",
                    SharedKey.FULL.authorization(
                            Request.of(method, url, signed, Body.EMPTY), connection.account(), key));
        }
        return exchange;
    }

    private CommandException refusal(int status, @Nullable InputStream content) throws IOException {
        JsonNode error =
                content == null ? json.missingNode() : json.readTree(content).path("odata.error");
        String reason =
                error.path("message").path("value").asText().lines().findFirst().orElse("The request failed.");
        return new CommandException(
                reason + " (" + (status + " " + error.path("code").asText()).strip() + " from " + connection + ")");
    }
}
