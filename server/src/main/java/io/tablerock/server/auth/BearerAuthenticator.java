package io.tablerock.server.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.Ticks;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.server.account.Account;
import io.tablerock.server.transport.Peer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a bearer token may do. A verified token reaches an account only through its {@code roles} claim:
 * {@code Tables.Read.<account>} to read, {@code Tables.ReadWrite.<account>} to write as well.
 */
final class BearerAuthenticator {
    private final OAuthConfig config;
    private final @Nullable TokenVerifier verifier;

    BearerAuthenticator(OAuthConfig config, Executor blockingWork) {
        OAuthConfig.Issuer issuer = config.issuer();
        this.config = config;
        this.verifier = issuer == null ? null : new TokenVerifier(issuer, blockingWork);
    }

    CompletableFuture<Grant> authenticate(String token, Account account, Peer peer, long now) {
        if (!peer.secure()) {
            throw ServiceError.AUTHENTICATION_FAILED.exception("Bearer tokens are accepted over HTTPS only.");
        }
        if (config.basic()
                && account.hasPublicKey()
                && UnverifiedToken.looksLikeEntra(token, account.name(), Ticks.toInstant(now))) {
            return completedFuture(grant(true, true));
        }
        if (verifier == null) {
            throw ServiceError.TOKEN_REJECTED.exception();
        }
        return verifier.rolesOf(token, Ticks.toInstant(now))
                .thenApply(roles -> grant(
                        roles.contains("Tables.Read." + account.name()),
                        roles.contains("Tables.ReadWrite." + account.name())));
    }

    /** SDKs take the tenant from the first segment of the URI's path, and ask for a new token. */
    String challenge() {
        OAuthConfig.Issuer issuer = config.issuer();
        String authority = issuer == null
                ? "https://login.microsoftonline.com/common"
                : issuer.name().replaceFirst("/$", "");
        return "Bearer authorization_uri=" + authority + "/oauth2/authorize resource_id="
                + (issuer == null ? OAuthConfig.STORAGE_AUDIENCE : issuer.audience());
    }

    private static Grant grant(boolean reads, boolean writes) {
        return operation -> {
            if (operation instanceof Operation.GetAccessPolicies || operation instanceof Operation.SetAccessPolicies) {
                throw ServiceError.AUTHORIZATION_FAILURE.exception();
            }
            if (!writes && !(reads && operation instanceof Operation.Read)) {
                throw ServiceError.PERMISSION_MISMATCH.exception();
            }
            return operation;
        };
    }
}
