package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code Prefer} header of a request that creates a table or an entity. */
enum Preference {
    NONE(null),
    CONTENT("return-content"),
    NO_CONTENT("return-no-content");

    private final @Nullable String token;

    Preference(@Nullable String token) {
        this.token = token;
    }

    static Preference of(Request request) {
        String header = request.method().equals("POST")
                ? request.headers().getOrEmpty(Header.PREFER).toLowerCase(Locale.ROOT)
                : "";
        return header.contains("return-no-content") ? NO_CONTENT : header.contains("return-content") ? CONTENT : NONE;
    }

    Response acknowledge(Response response) {
        return response.header("Preference-Applied", token);
    }
}
