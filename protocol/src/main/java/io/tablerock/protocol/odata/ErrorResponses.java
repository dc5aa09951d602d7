package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.payload.AtomFormat;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.PayloadFormat;
import io.tablerock.protocol.payload.XmlError;

/** Spells a {@link Failure} in the format that its request would understand. */
public final class ErrorResponses {
    private ErrorResponses() {}

    public static Response of(Failure failure, Request request, ServiceVersion version, RequestStamp stamp) {
        PayloadFormat format = failure.error().status() >= 500
                ? Negotiation.ofBatchErrors(request, version)
                : Negotiation.preferred(request, version);
        if (request.query().containsKey("comp")
                || (format instanceof AtomFormat && !Negotiation.asksForAtom(request))) {
            return head(failure)
                    .body(
                            "application/xml",
                            XmlError.write(failure.error().code(), fullText(failure.message(), stamp)));
        }
        if (format instanceof JsonFormat && isAuthentication(failure)) {
            return head(failure)
                    .body("application/json", format.error(failure.error().code(), fullText(failure.message(), stamp)));
        }
        return inFormat(failure, failure.message(), format, request, stamp);
    }

    /** Azure turns these away before it looks at what was asked, so they echo nothing of the request. */
    public static boolean isAuthentication(Failure failure) {
        return switch (failure.error()) {
            case AUTHENTICATION_FAILED, MALFORMED_AUTHORIZATION, TOKEN_REJECTED -> true;
            default -> false;
        };
    }

    static Response inFormat(
            Failure failure, String message, PayloadFormat format, Request request, RequestStamp stamp) {
        String contentType = format instanceof AtomFormat ? "application/xml;charset=utf-8" : format.contentType();
        Response response =
                head(failure).body(contentType, format.error(failure.error().code(), fullText(message, stamp)));
        return ODataHeaders.addTo(Preference.of(request).acknowledge(response));
    }

    private static Response head(Failure failure) {
        return new Response(failure.error().status())
                .header("x-ms-error-code", failure.error().code());
    }

    /** Always three lines: the legacy .NET client crashes on a message without a line break. */
    private static String fullText(String message, RequestStamp stamp) {
        return message + "\nRequestId:" + stamp.id() + "\nTime:" + Ticks.formatInFull(stamp.time());
    }
}
