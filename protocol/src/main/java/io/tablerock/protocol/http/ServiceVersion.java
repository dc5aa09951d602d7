package io.tablerock.protocol.http;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import org.jspecify.annotations.Nullable;

/** The {@code x-ms-version} of a request, which decides the features it may use. Future dates get today's behaviour. */
public final class ServiceVersion {
    /** A request that names no version may use every feature, past or present. */
    public static final ServiceVersion UNSPECIFIED = new ServiceVersion(null);

    /** What changed, and when. */
    public enum Change {
        BATCHES("2009-04-14"),
        UPSERTS_AND_SELECT("2011-08-18"),
        TABLE_SAS("2012-02-12"),
        JSON_AND_CORS("2013-08-15"),
        SAS_SERVICE_PREFIX("2015-02-21"),
        ACCOUNT_SAS("2015-04-05"),
        ATOM_WITHDRAWN("2015-12-11"),
        CLIENT_REQUEST_ID_ECHO("2019-02-02"),
        BEARER_CHALLENGE("2020-12-06"),
        SAS_ENCRYPTION_SCOPE("2020-12-06");

        private final String date;

        Change(String date) {
            this.date = date;
        }
    }

    private final @Nullable String date;

    private ServiceVersion(@Nullable String date) {
        this.date = date;
    }

    /** Null if {@code text} is not a date. */
    public static @Nullable ServiceVersion parse(String text) {
        return text.length() == "yyyy-MM-dd".length() && Ticks.parse(text) != Ticks.INVALID
                ? new ServiceVersion(text)
                : null;
    }

    /** The header's version, or for a SAS without one its {@code api-version} or {@code sv}. */
    public static ServiceVersion of(Request request) {
        String header = request.headers().get(Header.VERSION);
        if (header == null) {
            String parameter =
                    request.query().getOrDefault("api-version", request.query().getOrDefault("sv", ""));
            return requireNonNullElse(parse(parameter), UNSPECIFIED);
        }
        ServiceVersion version = parse(header);
        if (version == null) {
            throw ServiceError.INVALID_HEADER_VALUE.exception();
        }
        return version;
    }

    public boolean isBefore(Change change) {
        return date != null && date.compareTo(change.date) < 0;
    }

    public boolean isFrom(Change change) {
        return date != null && date.compareTo(change.date) >= 0;
    }

    /** What to answer with in {@code x-ms-version}. */
    public String echo() {
        return requireNonNullElse(date, "2019-02-02");
    }
}
