package io.tablerock.protocol.model;

import java.util.List;

/** What pages from some origins may do. In the header lists, an entry that ends in {@code *} is a prefix. */
public record CorsRule(
        List<String> origins,
        List<String> methods,
        List<String> allowedHeaders,
        List<String> exposedHeaders,
        int maxAgeSeconds) {
    public boolean allowsAnyOrigin() {
        return origins.contains("*");
    }

    public boolean allows(String origin, String method) {
        return (allowsAnyOrigin() || origins.contains(origin)) && methods.contains(method);
    }

    public boolean allowsHeader(String name) {
        return covers(allowedHeaders, name);
    }

    public boolean exposesHeader(String name) {
        return covers(exposedHeaders, name);
    }

    private static boolean covers(List<String> entries, String name) {
        return entries.stream()
                .anyMatch(entry -> entry.endsWith("*")
                        ? name.regionMatches(true, 0, entry, 0, entry.length() - 1)
                        : name.equalsIgnoreCase(entry));
    }
}
