package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import io.tablerock.server.auth.OAuthConfig;
import io.tablerock.server.simulate.Simulation;
import io.tablerock.server.transport.TlsConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** HTTPS, and the bearer tokens that need it. */
class HttpsTest {
    private static final String ISSUER = "https://issuer.test/tenant/";
    private static final String AUDIENCE = "https://storage.azure.com";
    private static final String REJECTED = "401 InvalidAuthenticationInfo";

    @TempDir
    static Path folder;

    private static TestCertificate certificate;
    private static RSAKey signingKey;
    private static OAuthConfig.Issuer issuer;

    @BeforeAll
    static void makeKeys() throws Exception {
        certificate = new TestCertificate(folder);
        signingKey = new RSAKeyGenerator(2048).keyID("one").generate();
        issuer = new OAuthConfig.Issuer(
                ISSUER,
                AUDIENCE,
                file("keys.json", new JWKSet(signingKey).toString()).toString());
    }

    static Stream<TlsConfig> servesFromEveryKindOfFile() throws Exception {
        Path chain = file("cert.pem", certificate.certificatePem());
        return Stream.of(
                pkcs12(),
                new TlsConfig(chain, file("pkcs8.pem", certificate.pkcs8Pem()), null),
                new TlsConfig(chain, file("pkcs1.pem", certificate.pkcs1Pem()), null),
                new TlsConfig(file("both.pem", certificate.pkcs8Pem() + certificate.certificatePem()), null, null));
    }

    @ParameterizedTest
    @MethodSource
    void servesFromEveryKindOfFile(TlsConfig tls) throws Exception {
        try (TestServer server = start(tls, OAuthConfig.NONE)) {
            assertThat(server.createTable("things").header("Location")).startsWith("https://127.0.0.1:");
            assertThat(server.request("POST", "/things")
                            .body(new byte[5 << 20])
                            .send()
                            .verdict())
                    .isEqualTo("413 RequestBodyTooLarge");
        }
    }

    @Test
    void unusableFilesStopTheStart(@TempDir Path other) throws Exception {
        TlsConfig mismatched = new TlsConfig(
                file("cert.pem", certificate.certificatePem()),
                file("other.pem", new TestCertificate(other).pkcs8Pem()),
                null);
        assertThatThrownBy(() -> start(mismatched, OAuthConfig.NONE))
                .hasMessageContaining("no private key that belongs");
        assertThatThrownBy(() -> start(new TlsConfig(certificate.pkcs12, null, "wrong"), OAuthConfig.NONE))
                .hasMessageContainingAll("cannot set up HTTPS", "password");
        assertThatThrownBy(() -> start(new TlsConfig(folder.resolve("none.pem"), null, null), OAuthConfig.NONE))
                .hasMessageContaining("there is no file");
        assertThatThrownBy(() -> start(null, new OAuthConfig(null, true))).hasMessageContaining("need HTTPS");
    }

    @Test
    void rolesDecideWhichAccountATokenMayUseAndHow() throws Exception {
        try (TestServer server = start(pkcs12(), new OAuthConfig(issuer, false))) {
            String reader = signed(claims("Tables.Read.private").audience(AUDIENCE + "/"), signingKey);
            String writer = signed(claims("Tables.ReadWrite.private"), signingKey);

            assertThat(create(server, TestServer.PRIVATE, reader).verdict())
                    .isEqualTo("403 AuthorizationPermissionMismatch");
            assertThat(create(server, TestServer.DEVELOPMENT, writer).verdict())
                    .isEqualTo("403 AuthorizationPermissionMismatch");
            assertThat(create(server, TestServer.PRIVATE, writer).verdict()).isEqualTo("201");
            assertThat(bearing(server.request("GET", "/Tables"), TestServer.PRIVATE, reader)
                            .send()
                            .keys())
                    .containsExactly("things");
            assertThat(bearing(server.request("GET", "/things?comp=acl"), TestServer.PRIVATE, writer)
                            .send()
                            .verdict())
                    .isEqualTo("403 AuthorizationFailure");

            server.now.updateAndGet(time -> time.plusSeconds(3601));
            assertThat(create(server, TestServer.PRIVATE, writer).verdict())
                    .as("once expired")
                    .isEqualTo(REJECTED);
        }
    }

    @Test
    void forgedAndMisdirectedTokensAreChallenged() throws Exception {
        String role = "Tables.ReadWrite.private";
        SignedJWT publicKeyAsSecret = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256).keyID("one").build(),
                claims(role).build());
        publicKeyAsSecret.sign(new MACSigner(signingKey.toPublicKey().getEncoded()));
        List<String> tokens = List.of(
                "garbage",
                new PlainJWT(claims(role).build()).serialize(),
                publicKeyAsSecret.serialize(),
                signed(claims(role), new RSAKeyGenerator(2048).keyID("one").generate()),
                signed(claims(role).issuer("https://other.test/"), signingKey),
                signed(claims(role).audience("other"), signingKey),
                signed(claims(role).expirationTime(null), signingKey),
                signed(claims(role).notBeforeTime(Date.from(Instant.now().plusSeconds(600))), signingKey));
        try (TestServer server = start(pkcs12(), new OAuthConfig(issuer, false))) {
            for (String token : tokens) {
                Reply reply = create(server, TestServer.PRIVATE, token);
                assertThat(reply.verdict()).isEqualTo(REJECTED);
                assertThat(reply.header("WWW-Authenticate"))
                        .isEqualTo("Bearer authorization_uri=https://issuer.test/tenant/oauth2/authorize resource_id="
                                + AUDIENCE);
            }
            assertThat(bearing(server.request("GET", "/Tables"), TestServer.PRIVATE, "garbage")
                            .header("x-ms-version", "2019-02-02")
                            .send()
                            .verdict())
                    .isEqualTo("403 AuthenticationFailed");
        }
    }

    @Test
    void basicModeTrustsClaimsForTheDevelopmentAccountAlone() throws Exception {
        JWTClaimsSet.Builder claims = claims("").issuer("https://sts.windows.net/tenant/");
        String unsigned = new PlainJWT(claims.build()).serialize();
        try (TestServer server = start(pkcs12(), new OAuthConfig(null, true))) {
            assertThat(create(server, TestServer.PRIVATE, unsigned).verdict()).isEqualTo(REJECTED);
            assertThat(create(
                                    server,
                                    TestServer.DEVELOPMENT,
                                    new PlainJWT(claims.audience("other").build()).serialize())
                            .verdict())
                    .isEqualTo(REJECTED);
            assertThat(create(server, TestServer.DEVELOPMENT, unsigned).verdict())
                    .isEqualTo("201");
        }
    }

    private static TestServer start(TlsConfig tls, OAuthConfig oauth) throws Exception {
        return new TestServer(null, tls, oauth, Simulation.OFF).connectingWith(certificate.trustingSockets());
    }

    private static TlsConfig pkcs12() {
        return new TlsConfig(certificate.pkcs12, null, TestCertificate.PASSWORD);
    }

    private static Reply create(TestServer server, String account, String token) {
        return bearing(server.request("POST", "/Tables"), account, token)
                .body("{\"TableName\":\"things\"}")
                .send();
    }

    private static TestRequest bearing(TestRequest request, String account, String token) {
        return request.under("/" + account)
                .header("x-ms-version", "2020-12-06")
                .header("Authorization", "Bearer " + token);
    }

    private static JWTClaimsSet.Builder claims(String role) {
        return new JWTClaimsSet.Builder()
                .issuer(ISSUER)
                .audience(AUDIENCE)
                .expirationTime(Date.from(Instant.now().plusSeconds(1800)))
                .claim("roles", List.of(role));
    }

    private static String signed(JWTClaimsSet.Builder claims, RSAKey key) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    private static Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
