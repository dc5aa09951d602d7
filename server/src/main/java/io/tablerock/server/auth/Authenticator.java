package io.tablerock.server.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.table.Catalogue;
import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.auth.SharedKey;
import io.tablerock.protocol.http.Header;
import io.tablerock.protocol.http.HttpDate;
import io.tablerock.protocol.http.Request;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.server.account.Account;
import io.tablerock.server.account.Address;
import io.tablerock.server.transport.Peer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/** Verifies whichever credential a request carries. */
public final class Authenticator {
    private static final long CLOCK_SKEW_MAX = 15 * 60 * Ticks.PER_SECOND;
    private static final String BEARER = "Bearer ";

    private final SasAuthenticator sas;
    private final BearerAuthenticator bearer;

    public Authenticator(Catalogue catalogue, OAuthConfig oauth, Executor blockingWork) {
        this.sas = new SasAuthenticator(catalogue);
        this.bearer = new BearerAuthenticator(oauth, blockingWork);
    }

    /** Throws, or fails with, {@link ServiceException} unless the credential is genuine and current at {@code now}. */
    public CompletableFuture<Grant> authenticate(Request request, Address address, Peer peer, long now) {
        SasToken token = SasToken.in(request.query());
        if (token != null) {
            return sas.authenticate(token, address.account(), peer, now);
        }
        String authorization = request.headers().get(Header.AUTHORIZATION);
        if (authorization == null) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        if (authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return bearer.authenticate(authorization.substring(BEARER.length()).strip(), address.account(), peer, now);
        }
        verify(request, SharedKey.parse(authorization), address, now);
        return completedFuture(Grant.EVERYTHING);
    }

    /** Throws unless the request is signed with an account key, verb included. A SAS or a token counts for nothing. */
    public void requireFullSharedKey(Request request, Address address, long now) {
        String authorization = request.headers().getOrEmpty(Header.AUTHORIZATION);
        if (!SharedKey.FULL.isSchemeOf(authorization)) {
            throw ServiceError.AUTHENTICATION_FAILED.exception(
                    "The admin API takes only requests signed with Shared Key: not a SAS, a token or Shared Key Lite.");
        }
        verify(request, SharedKey.parse(authorization), address, now);
    }

    /** The {@code WWW-Authenticate} header that goes with a 401. */
    public String challenge() {
        return bearer.challenge();
    }

    private static void verify(Request request, SharedKey.Credential credential, Address address, long now) {
        if (!isSigned(request, credential, address) || !isCurrent(request, now)) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
    }

    private static boolean isCurrent(Request request, long now) {
        long date = HttpDate.parse(SharedKey.dateOf(request));
        return date >= now - CLOCK_SKEW_MAX && date <= now + CLOCK_SKEW_MAX;
    }

    private static boolean isSigned(Request request, SharedKey.Credential credential, Address address) {
        Account account = address.account();
        Predicate<String> signsPath = path ->
                account.signed(credential.scheme().stringToSign(request, account.name(), path), credential.signature());
        // In path style, clients differ on whether the secondary's path is signed with its suffix.
        boolean hasSuffixInPath = address.secondary() && !address.resourcePath().equals(request.path());
        return credential.account().equals(account.name())
                && (signsPath.test(request.path())
                        || (hasSuffixInPath && signsPath.test("/" + account.name() + address.resourcePath())));
    }
}
