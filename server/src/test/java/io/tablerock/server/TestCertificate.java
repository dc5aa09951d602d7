package io.tablerock.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for the loopback address, in the forms that people have theirs in. */
final class TestCertificate {
    static final String PASSWORD = "changeit";

    final Path pkcs12;
    private final KeyStore store;

    TestCertificate(Path folder) throws Exception {
        pkcs12 = folder.resolve("server.pfx");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-alias",
                                "server",
                                "-keyalg",
                                "RSA",
                                "-keysize",
                                "2048",
                                "-dname",
                                "CN=localhost",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-keystore",
                                pkcs12.toString(),
                                "-storepass",
                                PASSWORD)
                        .start()
                        .waitFor())
                .isZero();
        store = KeyStore.getInstance(pkcs12.toFile(), PASSWORD.toCharArray());
    }

    String certificatePem() throws Exception {
        return pem("CERTIFICATE", store.getCertificate("server").getEncoded());
    }

    String pkcs8Pem() throws Exception {
        return pem("PRIVATE KEY", key());
    }

    /** What older OpenSSL and cert-manager write: for an RSA key of this size, PKCS#8 less its first 26 bytes. */
    String pkcs1Pem() throws Exception {
        return pem("RSA PRIVATE KEY", Arrays.copyOfRange(key(), 26, key().length));
    }

    SocketFactory trustingSockets() throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context.getSocketFactory();
    }

    private byte[] key() throws Exception {
        return store.getKey("server", PASSWORD.toCharArray()).getEncoded();
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                + label + "-----\n";
    }
}
