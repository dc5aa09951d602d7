package io.tablerock.server.auth;

import org.jspecify.annotations.Nullable;

/**
 * Which bearer tokens to accept.
 *
 * @param issuer the one issuer whose signed tokens are verified, if any
 * @param basic whether the development account takes tokens on their claims alone, as Azurite's {@code --oauth basic}
 */
public record OAuthConfig(@Nullable Issuer issuer, boolean basic) {
    /** What Azure's SDKs ask their tokens for. */
    public static final String STORAGE_AUDIENCE = "https://storage.azure.com";

    public static final OAuthConfig NONE = new OAuthConfig(null, false);

    /** {@code keySet} locates a JSON Web Key Set: an HTTPS URL, or a file. */
    public record Issuer(String name, String audience, String keySet) {}
}
