package io.tablerock.protocol.http;

import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import java.util.HashMap;
import java.util.Map;

/**
 * A request as it was sent.
 *
 * @param path still percent-encoded, which is the form that is signed
 * @param query the decoded query parameters
 */
public record Request(String method, String path, Map<String, String> query, Headers headers, Body body) {
    /** Splits a request line's target, which may be a path or an absolute URL. Throws a 400 if it is malformed. */
    public static Request of(String method, String target, Headers headers, Body body) {
        int queryStart = target.indexOf('?');
        return new Request(
                method, pathOf(target), queryStart < 0 ? Map.of() : parseQuery(target, queryStart + 1), headers, body);
    }

    /** Without its query or body, and so never malformed. */
    public static Request outline(String method, String target, Headers headers) {
        return new Request(method, pathOf(target), Map.of(), headers, Body.EMPTY);
    }

    private static String pathOf(String target) {
        int queryStart = target.indexOf('?');
        String path = queryStart < 0 ? target : target.substring(0, queryStart);
        if (path.regionMatches(true, 0, "http://", 0, 7) || path.regionMatches(true, 0, "https://", 0, 8)) {
            int pathStart = path.indexOf('/', path.indexOf("//") + 2);
            path = pathStart < 0 ? "/" : path.substring(pathStart);
        }
        return path;
    }

    private static Map<String, String> parseQuery(String target, int from) {
        Map<String, String> query = new HashMap<>();
        String[] parameters = target.substring(from).split("&", Limits.QUERY_PARAMETERS_MAX + 1);
        if (parameters.length > Limits.QUERY_PARAMETERS_MAX) {
            throw ServiceError.INVALID_INPUT.exception(
                    "The URL has more than " + Limits.QUERY_PARAMETERS_MAX + " query parameters.");
        }
        for (String parameter : parameters) {
            int equals = parameter.indexOf('=');
            String name = decode(equals < 0 ? parameter : parameter.substring(0, equals));
            String value = equals < 0 ? "" : decode(parameter.substring(equals + 1));
            String earlier = query.putIfAbsent(name, value);
            if (earlier != null && !earlier.equals(value)) {
                throw ServiceError.INVALID_INPUT.exception("A query parameter is specified more than once.");
            }
        }
        return query;
    }

    private static String decode(String component) {
        return PercentEncoding.decode(component.replace('+', ' '));
    }
}
