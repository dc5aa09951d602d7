package io.tablerock.server.auth;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.RemoteKeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.tablerock.protocol.model.ServiceError;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks the signature, issuer, audience and lifetime of JSON Web Tokens. Safe from any thread. */
final class TokenVerifier {
    /** A client sends one token for an hour; checking it again this often notices a withdrawn key soon enough. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    private static final int REMEMBERED_TOKENS_MAX = 256;
    private static final Logger LOG = LoggerFactory.getLogger(TokenVerifier.class);

    private record Verified(List<String> roles, Instant until) {}

    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
    private final Map<String, Verified> remembered = new ConcurrentHashMap<>();
    private final Executor blockingWork;

    /** Throws {@link IllegalArgumentException} if the key set is a file that cannot be read, or not an HTTPS URL. */
    TokenVerifier(OAuthConfig.Issuer issuer, Executor blockingWork) {
        this.blockingWork = blockingWork;
        // Entra ID repeats the resource as the client spelled it, with or without a final slash.
        Set<String> audiences = new HashSet<>(List.of(issuer.audience(), issuer.audience() + "/"));
        processor.setJWSKeySelector(
                new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, keysAt(issuer.keySet())));
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                audiences, new JWTClaimsSet.Builder().issuer(issuer.name()).build(), Set.of("exp"), null));
    }

    /** The token's {@code roles} claim. The future fails with a 401 unless the token is genuine and current. */
    CompletableFuture<List<String>> rolesOf(String token, Instant now) {
        Verified known = remembered.get(token);
        if (known != null && now.isBefore(known.until)) {
            return completedFuture(known.roles);
        }
        return CompletableFuture.supplyAsync(() -> verify(token, now), blockingWork);
    }

    private List<String> verify(String token, Instant now) {
        try {
            JWTClaimsSet claims = processor.process(token, null);
            if (!UnverifiedToken.isCurrent(claims, now)) {
                throw ServiceError.TOKEN_REJECTED.exception();
            }
            List<String> roles = requireNonNullElse(claims.getStringListClaim("roles"), List.of());
            if (remembered.size() >= REMEMBERED_TOKENS_MAX) {
                remembered.clear();
            }
            remembered.put(
                    token,
                    new Verified(
                            roles,
                            Collections.min(
                                    List.of(claims.getExpirationTime().toInstant(), now.plus(REMEMBERED_FOR)))));
            return roles;
        } catch (RemoteKeySourceException unreachable) {
            LOG.warn("Cannot fetch the OAuth key set: {}", unreachable.getMessage());
            throw ServiceError.SERVER_BUSY.exception();
        } catch (ParseException | BadJOSEException | JOSEException | RuntimeException rejected) {
            // Nimbus meets some malformed tokens with unchecked exceptions, whose messages may quote the token.
            throw ServiceError.TOKEN_REJECTED.exception();
        }
    }

    private static JWKSource<SecurityContext> keysAt(String location) {
        try {
            if (location.startsWith("https://")) {
                return JWKSourceBuilder.create(URI.create(location).toURL()).build();
            }
            if (location.contains("://")) {
                throw new IllegalArgumentException("the OAuth key set must be a file or an https:// URL");
            }
            return new ImmutableJWKSet<>(JWKSet.load(new File(location)).toPublicJWKSet());
        } catch (IOException | ParseException unreadable) {
            throw new IllegalArgumentException("cannot read a JSON Web Key Set from " + location, unreadable);
        }
    }
}
