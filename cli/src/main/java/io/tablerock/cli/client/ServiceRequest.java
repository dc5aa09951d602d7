package io.tablerock.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.cli.console.Json;
import io.tablerock.protocol.http.Body;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request before it is signed.
 *
 * @param resource relative to the account's endpoint, percent-encoded, and perhaps with a query
 */
public record ServiceRequest(String method, String resource, Map<String, String> headers, Body body) {
    static final String CONTENT_TYPE = "Content-Type";

    public static ServiceRequest of(String method, String resource) {
        Map<String, String> headers = Map.of(
                CONTENT_TYPE,
                "application/json",
                "Accept",
                "application/json;odata=minimalmetadata",
                "DataServiceVersion",
                "3.0",
                "x-ms-version",
                "2019-02-02");
        return new ServiceRequest(method, resource, headers, Body.EMPTY);
    }

    boolean isBatch() {
        return resource.equals(Batch.RESOURCE);
    }

    public ServiceRequest with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new ServiceRequest(method, resource, more, body);
    }

    public ServiceRequest with(Body content) {
        return new ServiceRequest(method, resource, headers, content);
    }

    public ServiceRequest withJson(@Nullable Object document) {
        return document == null ? this : with(Body.of(Json.write(document).getBytes(UTF_8)));
    }
}
