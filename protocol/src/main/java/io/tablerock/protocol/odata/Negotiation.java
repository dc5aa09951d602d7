package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.payload.AtomFormat;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.PayloadFormat;
import java.util.Locale;

/** Picks payload formats from {@code Accept}, {@code $format} and {@code Content-Type}, as the version allows. */
final class Negotiation {
    private Negotiation() {}

    /** The format to read the body in. Like Azure, takes whatever is not JSON for Atom. */
    static PayloadFormat ofBody(Request request, ServiceVersion version) {
        return supported(hasJsonBody(request) ? JsonFormat.NO_METADATA : AtomFormat.INSTANCE, version);
    }

    /** The format to answer in. Throws a 415 if the service does not offer the one asked for. */
    static PayloadFormat ofResponse(Request request, ServiceVersion version) {
        if (accepted(request).contains("odata=verbose")) {
            throw ServiceError.JSON_VERBOSE_NOT_SUPPORTED.exception();
        }
        return supported(preferred(request, version), version);
    }

    /** The nearest format to the one asked for, offered or not. */
    static PayloadFormat preferred(Request request, ServiceVersion version) {
        String accepted = accepted(request);
        int json = accepted.indexOf("json");
        int xml = indexOfAtom(accepted);
        if (json >= 0 && (xml < 0 || json < xml || !isOffered(AtomFormat.INSTANCE, version))) {
            return accepted.contains("odata=nometadata")
                    ? JsonFormat.NO_METADATA
                    : accepted.contains("odata=fullmetadata") ? JsonFormat.FULL_METADATA : JsonFormat.MINIMAL_METADATA;
        }
        boolean leavesItToUs = accepted.isEmpty()
                ? version.equals(ServiceVersion.UNSPECIFIED) && hasJsonBody(request)
                : xml < 0 && accepted.contains("/*");
        return leavesItToUs && isOffered(JsonFormat.MINIMAL_METADATA, version)
                ? JsonFormat.MINIMAL_METADATA
                : AtomFormat.INSTANCE;
    }

    /** Some clients send no Accept with a batch or with a delete in one, and would miss an error that was not in JSON. */
    static PayloadFormat ofBatchErrors(Request request, ServiceVersion version) {
        PayloadFormat format = preferred(request, version);
        return format instanceof AtomFormat && !isOffered(format, version) ? JsonFormat.MINIMAL_METADATA : format;
    }

    private static boolean isOffered(PayloadFormat format, ServiceVersion version) {
        return format instanceof AtomFormat
                ? !version.isFrom(ServiceVersion.Change.ATOM_WITHDRAWN)
                : !version.isBefore(ServiceVersion.Change.JSON_AND_CORS);
    }

    static boolean asksForAtom(Request request) {
        return accepted(request).contains("atom");
    }

    private static PayloadFormat supported(PayloadFormat format, ServiceVersion version) {
        if (!isOffered(format, version)) {
            throw (format instanceof AtomFormat ? ServiceError.ATOM_NOT_SUPPORTED : ServiceError.JSON_NOT_SUPPORTED)
                    .exception();
        }
        return format;
    }

    private static int indexOfAtom(String accepted) {
        int atom = accepted.indexOf("atom");
        return atom >= 0 ? atom : accepted.indexOf("xml");
    }

    private static String accepted(Request request) {
        return request.query()
                .getOrDefault("$format", request.headers().getOrEmpty(Header.ACCEPT))
                .toLowerCase(Locale.ROOT);
    }

    private static boolean hasJsonBody(Request request) {
        return request.headers()
                .getOrEmpty(Header.CONTENT_TYPE)
                .regionMatches(true, 0, "application/json", 0, "application/json".length());
    }
}
