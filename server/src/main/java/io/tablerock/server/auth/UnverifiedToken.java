package io.tablerock.server.auth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What can be told of a token from its claims, with no look at its signature. */
final class UnverifiedToken {

    private static final String STORAGE_APPLICATION_ID = "e406a681-f3d4-42a8-90b6-c2b029497af1";
    private static final List<String> ENTRA_ISSUERS = List.of(
            "https://sts.windows.net/",
            "https://login.microsoftonline.com/",
            "https://sts.microsoftonline.de/",
            "https://sts.chinacloudapi.cn/");
    /** For an issuer whose clock runs ahead of ours. */
    private static final Duration EARLY_USE_MAX = Duration.ofMinutes(1);

    private UnverifiedToken() {}

    /** Whether it claims to be a current token from Microsoft Entra ID for Azure Storage. */
    static boolean looksLikeEntra(String token, String account, Instant now) {
        try {
            JWTClaimsSet claims = JWTParser.parse(token).getJWTClaimsSet();
            List<String> audiences = List.of(
                    OAuthConfig.STORAGE_AUDIENCE,
                    STORAGE_APPLICATION_ID,
                    "https://" + account + ".table.core.windows.net");
            return isCurrent(claims, now)
                    && ENTRA_ISSUERS.stream().anyMatch(requireNonNullElse(claims.getIssuer(), "")::startsWith)
                    && claims.getAudience().stream()
                            .anyMatch(audience -> audiences.contains(audience.replaceFirst("/$", "")));
        } catch (ParseException | RuntimeException malformed) {
            return false;
        }
    }

    static boolean isCurrent(JWTClaimsSet claims, Instant now) {
        return claims.getExpirationTime() != null
                && now.isBefore(claims.getExpirationTime().toInstant())
                && (claims.getNotBeforeTime() == null
                        || !now.plus(EARLY_USE_MAX)
                                .isBefore(claims.getNotBeforeTime().toInstant()));
    }
}
