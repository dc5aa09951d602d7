package io.tablerock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** What the suites share: how to start each peer, the driver, and how long to measure. */
record Bench(Path launcher, Path azuriteCommand, Path scratch, Driver driver, Duration duration, Pattern only) {
    private static final String CERTIFICATE_PASSWORD = "benchmark";

    /** Default settings, but for {@code options}. */
    Peer tablerock(String... options) throws IOException {
        return peer(
                "Tablerock",
                null,
                port -> command(List.of(launcher.toString(), "serve", "--port", "" + port), options));
    }

    Peer azurite(String... options) throws IOException {
        return peer("Azurite", null, port -> command(azuriteOn(port), options));
    }

    Peer yardstick(String... options) throws IOException {
        return peer(
                "Yardstick",
                null,
                port -> command(
                        List.of(
                                tool("java"),
                                "-XX:+UseSerialGC",
                                "-XX:FreqInlineSize=120",
                                "-XX:InlineSmallCode=1000",
                                "-Djava.io.tmpdir=.",
                                "-Dio.netty.leakDetection.level=disabled",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Yardstick.class.getName(),
                                "" + port),
                        options));
    }

    /** Tablerock and Azurite, serving HTTPS with one new certificate. */
    List<Peer> overHttps() throws IOException, InterruptedException, GeneralSecurityException {
        Path file = Files.createTempDirectory(scratch, "tls").resolve("server.pfx");
        new ProcessBuilder(
                        tool("keytool"),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-dname",
                        "CN=localhost",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        CERTIFICATE_PASSWORD)
                .start()
                .waitFor();
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(file.toFile(), CERTIFICATE_PASSWORD.toCharArray()));
        SslContext tls = SslContextBuilder.forClient()
                .trustManager(trust)
                .endpointIdentificationAlgorithm(null)
                .build();
        return List.of(
                peer(
                        "Tablerock",
                        tls,
                        port -> List.of(
                                launcher.toString(),
                                "serve",
                                "--port",
                                "" + port,
                                "--cert",
                                file.toString(),
                                "--cert-password",
                                CERTIFICATE_PASSWORD)),
                peer(
                        "Azurite",
                        tls,
                        port -> command(azuriteOn(port), "--cert", file.toString(), "--pwd", CERTIFICATE_PASSWORD)));
    }

    void startAndLoad(Peer peer, Receipts receipts) throws IOException, InterruptedException {
        peer.start(driver);
        load(peer, receipts);
    }

    void load(Peer peer, Receipts receipts) {
        driver.send(peer, Calls.createTable(receipts.table()));
        driver.runToEnd(peer, 4, receipts.load(0, receipts.rows()));
    }

    /** Runs an admin command against a peer, and returns what it printed. */
    String command(Peer peer, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                .toList());
        builder.environment().put("AZURE_STORAGE_CONNECTION_STRING", peer.connectionString());
        Process process =
                builder.directory(scratch.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(arguments[0] + " failed: " + output);
        }
        return output;
    }

    boolean selects(String name) {
        return only.matcher(name).find();
    }

    /** Runs the workload twice: once to warm the peer up, and once for the record. */
    Measurement measure(Peer peer, Workload workload) {
        run(peer, workload);
        return run(peer, workload);
    }

    Measurement run(Peer peer, Workload workload) {
        Receipts own = new Receipts("scratch", workload.scratchRows());
        load(peer, own);
        Measurement measurement =
                driver.run(peer, workload.connections(), workload.scripts().apply(own), duration);
        driver.send(peer, Calls.deleteTable(own.table()));
        return measurement;
    }

    private List<String> azuriteOn(int port) {
        return List.of(
                azuriteCommand.toString(),
                "--tablePort",
                "" + port,
                "--silent",
                "--disableTelemetry",
                "--tableKeepAliveTimeout",
                "120");
    }

    private Peer peer(String name, @Nullable SslContext tls, IntFunction<List<String>> commandForPort)
            throws IOException {
        return new Peer(name, Files.createTempDirectory(scratch, name), tls, commandForPort);
    }

    private static List<String> command(List<String> start, String... more) {
        return Stream.concat(start.stream(), Stream.of(more)).toList();
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
