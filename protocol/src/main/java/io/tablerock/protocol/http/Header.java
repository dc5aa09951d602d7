package io.tablerock.protocol.http;

import org.jspecify.annotations.Nullable;

/** The request headers that the service reads. */
public enum Header {
    ACCEPT("accept"),
    AUTHORIZATION("authorization"),
    CLIENT_REQUEST_ID("x-ms-client-request-id"),
    CONTENT_ID("content-id"),
    CONTENT_MD5("content-md5"),
    CONTENT_TYPE("content-type"),
    CORS_REQUEST_HEADERS("access-control-request-headers"),
    CORS_REQUEST_METHOD("access-control-request-method"),
    DATE("date"),
    FETCH_SITE("sec-fetch-site"),
    HOST("host"),
    IF_MATCH("if-match"),
    IF_NONE_MATCH("if-none-match"),
    METHOD_OVERRIDE("x-http-method"),
    MS_DATE("x-ms-date"),
    ORIGIN("origin"),
    PREFER("prefer"),
    USER_AGENT("user-agent"),
    VERSION("x-ms-version");

    private static final Header[] ALL = values();

    private final String lowerCaseName;

    Header(String lowerCaseName) {
        this.lowerCaseName = lowerCaseName;
    }

    /** The header whose name, in any case, is the text between {@code from} and {@code to}; or null. */
    public static @Nullable Header named(CharSequence text, int from, int to) {
        for (Header header : ALL) {
            if (header.lowerCaseName.length() == to - from && header.isAt(text, from)) {
                return header;
            }
        }
        return null;
    }

    private boolean isAt(CharSequence text, int from) {
        for (int i = 0; i < lowerCaseName.length(); i++) {
            char c = text.charAt(from + i);
            if (lowerCaseName.charAt(i) != (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c)) {
                return false;
            }
        }
        return true;
    }
}
