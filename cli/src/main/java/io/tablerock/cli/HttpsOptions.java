package io.tablerock.cli;

import io.tablerock.cli.console.CommandException;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.transport.TlsConfig;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} for HTTPS, and for the bearer tokens that it makes possible. */
final class HttpsOptions {
    enum OAuthMode {
        BASIC
    }

    @Option(names = "--cert", paramLabel = "FILE", description = "Serve HTTPS with this PEM chain or PKCS#12 file.")
    private @Nullable Path certificate;

    @Option(
            names = "--key",
            paramLabel = "FILE",
            description = "The PEM private key, unless it is in the certificate's file.")
    private @Nullable Path key;

    @Option(
            names = "--cert-password",
            paramLabel = "TEXT",
            description = "Opens the PKCS#12 file or the key. Prefer TABLEROCK_CERT_PASSWORD.")
    private @Nullable String password;

    @Option(names = "--oauth-issuer", paramLabel = "URL", description = "Accept bearer tokens from this issuer.")
    private @Nullable String issuer;

    @Option(names = "--oauth-keys", paramLabel = "FILE|URL", description = "The issuer's JSON Web Key Set.")
    private @Nullable String keySet;

    @Option(
            names = "--oauth-audience",
            paramLabel = "TEXT",
            description = "The audience that tokens must name (" + OAuthConfig.STORAGE_AUDIENCE + ").")
    private String audience = OAuthConfig.STORAGE_AUDIENCE;

    @Option(
            names = "--oauth",
            paramLabel = "basic",
            description = "Let the development account accept tokens on their claims alone, unverified.")
    private @Nullable OAuthMode mode;

    @Nullable
    TlsConfig tls() {
        if (certificate == null && (key != null || password != null)) {
            throw new CommandException("--key and --cert-password need --cert");
        }
        return certificate == null ? null : new TlsConfig(certificate, key, password);
    }

    OAuthConfig oauth() {
        if ((issuer == null) != (keySet == null)) {
            throw new CommandException("--oauth-issuer and --oauth-keys go together");
        }
        return new OAuthConfig(
                issuer == null || keySet == null ? null : new OAuthConfig.Issuer(issuer, audience, keySet),
                mode == OAuthMode.BASIC);
    }
}
