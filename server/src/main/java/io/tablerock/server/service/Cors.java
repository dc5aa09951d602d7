package io.tablerock.server.service;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.CorsRule;
import io.tablerock.protocol.model.ServiceError;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies an account's CORS rules. The first rule whose origin and method match is the only one that counts. */
final class Cors {
    private Cors() {}

    static Response preflight(Request request, List<CorsRule> rules) {
        String origin = request.headers().get(Header.ORIGIN);
        String method = request.headers().get(Header.CORS_REQUEST_METHOD);
        if (origin == null || method == null) {
            throw ServiceError.MISSING_REQUIRED_HEADER.exception();
        }
        String headers = request.headers().get(Header.CORS_REQUEST_HEADERS);
        CorsRule rule = ruleFor(rules, origin, method);
        if (rule == null
                || (headers != null
                        && !Stream.of(headers.split(",", -1))
                                .map(String::strip)
                                .allMatch(name -> name.isEmpty() || rule.allowsHeader(name)))) {
            throw ServiceError.CORS_PREFLIGHT_FAILURE.exception();
        }
        return new Response(200)
                .header("Access-Control-Allow-Origin", origin)
                .header("Access-Control-Allow-Methods", method)
                .header("Access-Control-Allow-Headers", headers)
                .header("Access-Control-Max-Age", Integer.toString(rule.maxAgeSeconds()))
                .header("Access-Control-Allow-Credentials", "true");
    }

    /** Adds what lets a page read the response to an actual request. Call it last: it lists the other headers. */
    static Response decorate(Request request, Response response, List<CorsRule> rules) {
        if (rules.isEmpty() || request.method().equals("OPTIONS")) {
            return response;
        }
        String origin = request.headers().get(Header.ORIGIN);
        CorsRule rule = origin == null ? null : ruleFor(rules, origin, request.method());
        if (rule != null) {
            // Browsers know no prefixes, so the names are spelled out.
            String exposed =
                    response.headerNames().stream().filter(rule::exposesHeader).collect(Collectors.joining(","));
            response.header("Access-Control-Expose-Headers", exposed.isEmpty() ? null : exposed);
            response.header("Access-Control-Allow-Origin", rule.allowsAnyOrigin() ? "*" : origin);
            response.header("Access-Control-Allow-Credentials", rule.allowsAnyOrigin() ? null : "true");
        }
        boolean cacheable = request.method().equals("GET") || request.method().equals("HEAD");
        return response.header("Vary", cacheable && (rule == null || !rule.allowsAnyOrigin()) ? "Origin" : null);
    }

    private static @Nullable CorsRule ruleFor(List<CorsRule> rules, String origin, String method) {
        return rules.stream()
                .filter(rule -> rule.allows(origin, method))
                .findFirst()
                .orElse(null);
    }
}
