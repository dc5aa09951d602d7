package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** As {@link OverloadIT}, for what only HTTPS holds: handshakes, parts of records, and the state of idle connections. */
@EnabledIfSystemProperty(
        named = "tablerock.clients",
        matches = "\\d+",
        disabledReason = "needs Linux and 15,000 open files")
class TlsOverloadIT {
    private static final int MEGABYTES = Integer.getInteger("tablerock.megabytes", 512);
    private static final int CLIENTS = Integer.getInteger("tablerock.clients", 0);
    private static final String PASSWORD = "changeit";

    @Test
    void strangersKeepNobodyElseOut(@TempDir Path folder) throws Exception {
        Path identity = folder.resolve("server.pfx");
        SSLContext tls = trusting(selfSigned(identity));
        try (Launch server = Launch.server(
                folder, "--memory", MEGABYTES + "m", "--cert", identity.toString(), "--cert-password", PASSWORD)) {
            Wire bare = new Wire(server);
            Wire secure = new Wire(server, tls.getSocketFactory());
            Load.prepare(secure);
            Runnable check = () -> Load.expectSmallRequestsServed(secure);

            Siege.hold(bare, 40 * CLIENTS, new byte[0], check);
            Siege.hold(bare, 40 * CLIENTS, Arrays.copyOf(new byte[] {22, 3, 3, 0x40, 0, 1, 0, 0x7f, 0}, 16_000), check);
            Siege.hold(bare, 20 * CLIENTS, helloOf(tls), check);
            List<Socket> idle = new ArrayList<>();
            while (idle.size() < 10 * CLIENTS) {
                idle.add(secure.socket());
                assertThat(Wire.status(idle.get(idle.size() - 1), Wire.bytes("GET /-/health HTTP/1.1\r\n\r\n")))
                        .isEqualTo(200);
            }
            Stream.of(Stampede.values())
                    .forEach(stampede ->
                            assertThat(stampede.run(secure, CLIENTS / 5)).isPositive());
            for (Socket socket : idle) {
                socket.close();
            }

            assertThat(new ProcessUsage(server.pid()).peakResidentMegabytes()).isLessThanOrEqualTo(MEGABYTES);
            assertThat(server.terminate()).isEqualTo(new Launch.Exit(0, "", ""));
        }
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=localhost",
                                "-keystore",
                                file.toString(),
                                "-storepass",
                                PASSWORD)
                        .start()
                        .waitFor())
                .isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    private static SSLContext trusting(KeyStore store) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    /** The first message of a handshake, after which the server waits with its half done. */
    private static byte[] helloOf(SSLContext tls) throws IOException {
        SSLEngine client = tls.createSSLEngine();
        client.setUseClientMode(true);
        ByteBuffer hello = ByteBuffer.allocate(client.getSession().getPacketBufferSize());
        client.wrap(ByteBuffer.allocate(0), hello);
        return Arrays.copyOf(hello.array(), hello.position());
    }
}
