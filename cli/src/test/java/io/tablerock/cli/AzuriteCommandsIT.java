package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.interchange.format.AzuriteFile;
import io.tablerock.protocol.auth.AccountKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The portable commands against Azurite, whose {@code azurite-table} command a system property names. */
@EnabledIfSystemProperty(named = "tablerock.azurite", matches = ".+")
class AzuriteCommandsIT extends PortableCommands {
    private Path home;
    private Process azurite;
    private int port;

    @BeforeAll
    void startAzurite(@TempDir Path data) throws IOException {
        home = data;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        azurite = new ProcessBuilder(
                        System.getProperty("tablerock.azurite"),
                        "--tablePort",
                        "" + port,
                        "--silent",
                        "--disableTelemetry")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(azurite.inputReader().lines().anyMatch(line -> line.contains("successfully started")))
                .isTrue();
    }

    @AfterAll
    void stopAzurite() {
        azurite.destroyForcibly().onExit().join();
    }

    @Override
    String connectionString() {
        return "DefaultEndpointsProtocol=http;AccountName=devstoreaccount1;AccountKey=" + AccountKey.DEVELOPMENT_KEY
                + ";TableEndpoint=http://127.0.0.1:" + port + "/devstoreaccount1";
    }

    @Test
    void aCommandThatNeedsTablerockSaysSo() {
        assertThat(run("tablerock backup saved").complaint()).contains("needs a Tablerock server");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void everyTypeSurvivesAzuritesOwnFile() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("in.jsonl"), AWKWARD);
        run("tablerock import TBL in.jsonl && tablerock import TBL in.jsonl --if-exists merge && tablerock entity put TBL saved yet")
                .result();
        Path file = home.resolve(AzuriteFile.NAME);
        // Azurite saves every few seconds.
        while (!Files.exists(file) || !Files.readString(file).contains("\"yet\"")) {
            assertThat(azurite.isAlive()).isTrue();
            Thread.sleep(200);
        }

        try (Launch server = Launch.server(folder, "--in-memory")) {
            String line = "tablerock import-azurite " + file + " && tablerock export " + table
                    + " --filter \"RowKey ne 'yet'\"";
            assertThat(withoutTimestamps(Launch.shell(folder, server.connectionString(), line)
                            .exit()
                            .result()))
                    .isEqualTo(AWKWARD);
        }
    }
}
