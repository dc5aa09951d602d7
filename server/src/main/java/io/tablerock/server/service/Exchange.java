package io.tablerock.server.service;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.engine.store.StoreException;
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
import io.tablerock.server.monitor.FinishedRequest;
import io.tablerock.server.monitor.OperationNames;
import io.tablerock.server.transport.Peer;
import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request, what has been learned of it, and what every answer to it has in common. One thread has it at a time. */
final class Exchange {
    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

    private final Peer peer;
    private final RequestStamp stamp;
    private final long startNanos = System.nanoTime();
    private final Supplier<String> challenge;

    private Request request;
    private ServiceVersion version = ServiceVersion.UNSPECIFIED;
    private @Nullable String account;
    private String operation = OperationNames.UNKNOWN;
    private boolean read;
    private @Nullable Failure failure;

    /** Volatile, because the transport asks while another thread may be at work. */
    private volatile boolean authenticated;

    /** {@code outline} is enough of the request to refuse it, until {@link #learnRequest} tells the rest. */
    Exchange(Request outline, Peer peer, InstantSource clock, Supplier<String> challenge) {
        // An id must be unique, not secret, and UUID.randomUUID would take a lock.
        ThreadLocalRandom random = ThreadLocalRandom.current();
        this.request = outline;
        this.peer = peer;
        this.stamp =
                new RequestStamp(new UUID(random.nextLong(), random.nextLong()).toString(), Ticks.of(clock.instant()));
        this.challenge = challenge;
    }

    Request request() {
        return request;
    }

    Peer peer() {
        return peer;
    }

    long time() {
        return stamp.time();
    }

    boolean isAuthenticated() {
        return authenticated;
    }

    boolean isRead() {
        return read;
    }

    void learnRequest(Request whole) {
        request = whole;
    }

    void learnAccount(Address address) {
        account = address.account().name();
    }

    void learnAuthenticated() {
        authenticated = true;
    }

    void learnOperation(String name, boolean changesNothing) {
        operation = name;
        read = changesNothing;
    }

    void learnFailure(Failure refusal) {
        failure = refusal;
    }

    /** Throws a 400 if a header that every request may have is malformed. */
    void readCommonHeaders() {
        version = ServiceVersion.of(request);
        if (!hasLegalClientRequestId()) {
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
        if (cause instanceof StoreException.Unreachable) {
            return ServiceError.SERVER_BUSY
                    .exception(ServiceError.SERVER_BUSY.text() + " " + cause.getMessage())
                    .failure();
        }
        if (cause instanceof RejectedExecutionException) {
            return ServiceError.SERVER_BUSY.failure();
        }
        // Nothing of the request goes in the log: its URL may hold a signature.
        LOG.error("A request failed, id={}", stamp.id(), cause);
        return ServiceError.INTERNAL_ERROR.failure();
    }

    Response error(Failure refusal) {
        learnFailure(refusal);
        return ErrorResponses.of(refusal, request, version, stamp)
                .header("WWW-Authenticate", refusal.error() == ServiceError.TOKEN_REJECTED ? challenge.get() : null);
    }

    Response withCommonHeaders(Response response) {
        response.header("Server", "Windows-Azure-Table/1.0 Microsoft-HTTPAPI/2.0")
                .header("x-ms-request-id", stamp.id())
                .header("Date", HttpDate.format(stamp.time()));
        if (failure == null || !ErrorResponses.isAuthentication(failure)) {
            response.header("x-ms-version", version.echo());
            if (!version.isBefore(ServiceVersion.Change.CLIENT_REQUEST_ID_ECHO) && hasLegalClientRequestId()) {
                response.header("x-ms-client-request-id", request.headers().get(Header.CLIENT_REQUEST_ID));
            }
        }
        return response;
    }

    FinishedRequest finishedWith(Response response) {
        return new FinishedRequest(
                stamp.time(),
                stamp.id(),
                request.headers().get(Header.CLIENT_REQUEST_ID),
                peer.address(),
                account,
                request.method(),
                authenticated ? request.path() : FinishedRequest.namesIn(request.path()),
                operation,
                response.status(),
                failure == null ? null : failure.error().code(),
                System.nanoTime() - startNanos);
    }

    private boolean hasLegalClientRequestId() {
        return request.headers().getOrEmpty(Header.CLIENT_REQUEST_ID).length() <= Limits.CLIENT_REQUEST_ID_LENGTH_MAX;
    }

    /** Older versions of the service refused credentials in other words. */
    private Failure forVersion(Failure refusal) {
        if (refusal.error() == ServiceError.TOKEN_REJECTED
                && version.isBefore(ServiceVersion.Change.BEARER_CHALLENGE)) {
            return ServiceError.AUTHENTICATION_FAILED.failure();
        }
        boolean sasDenied = SasToken.in(request.query()) != null
                && (refusal.error() == ServiceError.PERMISSION_MISMATCH
                        || refusal.equals(
                                ServiceError.AUTHORIZATION_FAILURE.failure().at(refusal.index())));
        return sasDenied && version.isBefore(ServiceVersion.Change.ACCOUNT_SAS)
                ? ServiceError.RESOURCE_NOT_FOUND.failure().at(refusal.index())
                : refusal;
    }
}
