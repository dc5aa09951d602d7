package io.tablerock.protocol.http;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of the known {@link Header}s in one request. Text holds one character for each byte on the wire. */
public final class Headers {
    private final Map<Header, String> values = new EnumMap<>(Header.class);

    /** Records a header line. A repeated header becomes a list, as HTTP defines. */
    public Headers add(Header header, String value) {
        String earlier = values.put(header, value);
        if (earlier != null) {
            values.put(header, earlier + "," + value);
        }
        return this;
    }

    public @Nullable String get(Header header) {
        return values.get(header);
    }

    public String getOrEmpty(Header header) {
        return requireNonNullElse(values.get(header), "");
    }
}
