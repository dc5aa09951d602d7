package io.tablerock.server.service;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.Failure;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.odata.Call;
import io.tablerock.protocol.odata.CallContext;
import io.tablerock.protocol.odata.ErrorResponses;
import io.tablerock.protocol.odata.RequestStamp;
import io.tablerock.server.account.Address;
import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request, and what every answer to it has in common. */
final class Exchange {
    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

    private final Request request;
    private final RequestStamp stamp;
    private final Supplier<String> challenge;
    private ServiceVersion version = ServiceVersion.UNSPECIFIED;
    private boolean authenticationFailed;

    Exchange(Request request, InstantSource clock, Supplier<String> challenge) {
        // An id must be unique, not secret, and UUID.randomUUID would take a lock.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        this.request = request;
        this.stamp =
                new RequestStamp(new UUID(random.nextLong(), random.nextLong()).toString(), Ticks.of(clock.instant()));
        this.challenge = challenge;
    }

    Request request() {
        return request;
    }

    long time() {
        return stamp.time();
    }

    /** Throws a 400 if a header that every request may have is malformed. */
    void readCommonHeaders() {
        version = ServiceVersion.of(request);
        if (request.headers().getOrEmpty(Header.CLIENT_REQUEST_ID).length() > Limits.CLIENT_REQUEST_ID_LENGTH_MAX) {
            throw ServiceError.INVALID_HEADER_VALUE.exception();
        }
    }

    Call call(Address address) {
        return Call.of(
                request,
                address.resourcePath(),
                new CallContext(address.baseUrl(), address.account().name(), version, stamp));
    }

    /** What to tell the client about anything that was thrown or that failed a future. */
    Failure failureOf(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (cause instanceof ServiceException refusal) {
            return forVersion(refusal.failure());
        }
        if (cause instanceof RejectedExecutionException) {
            return ServiceError.SERVER_BUSY.failure();
        }
        // Nothing of the request goes in the log: its URL may hold a signature.
        LOG.error("A request failed, id={}", stamp.id(), cause);
        return ServiceError.INTERNAL_ERROR.failure();
    }

    Response error(Failure failure) {
        authenticationFailed = ErrorResponses.isAuthentication(failure);
        return ErrorResponses.of(failure, request, version, stamp)
                .header("WWW-Authenticate", failure.error() == ServiceError.TOKEN_REJECTED ? challenge.get() : null);
    }

    Response withCommonHeaders(Response response) {
        response.header("Server", "Windows-Azure-Table/1.0 Microsoft-HTTPAPI/2.0")
                .header("x-ms-request-id", stamp.id())
                .header("Date", HttpDate.format(stamp.time()));
        if (!authenticationFailed) {
            response.header("x-ms-version", version.echo());
            if (!version.isBefore(ServiceVersion.Change.CLIENT_REQUEST_ID_ECHO)) {
                response.header("x-ms-client-request-id", request.headers().get(Header.CLIENT_REQUEST_ID));
            }
        }
        return response;
    }

    /** Older versions of the service refused credentials in other words. */
    private Failure forVersion(Failure failure) {
        if (failure.error() == ServiceError.TOKEN_REJECTED
                && version.isBefore(ServiceVersion.Change.BEARER_CHALLENGE)) {
            return ServiceError.AUTHENTICATION_FAILED.failure();
        }
        boolean sasDenied = SasToken.in(request.query()) != null
                && (failure.error() == ServiceError.PERMISSION_MISMATCH
                        || failure.equals(
                                ServiceError.AUTHORIZATION_FAILURE.failure().at(failure.index())));
        return sasDenied && version.isBefore(ServiceVersion.Change.ACCOUNT_SAS)
                ? ServiceError.RESOURCE_NOT_FOUND.failure().at(failure.index())
                : failure;
    }
}
