package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.protocol.auth.AccountKey;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command lines that compose files and test frameworks give Azurite. */
@Timeout(60)
class AzuriteCommandIT {
    @TempDir
    Path folder;

    @Test
    void theStockCommandServesTheDevelopmentAccountOnAnyAddress() {
        try (Launch server = launch(
                        Map.of(),
                        "azurite -l data --blobHost 0.0.0.0 --blobPort 10000 --queueHost 0.0.0.0 --tableHost 0.0.0.0"
                                + " --tablePort 1 --tablePort 0 -sL --loose true --skipApiVersionCheck --skipApiVersionCheck"
                                + " --disableProductStyleUrl --disableTelemetry --tableKeepAliveTimeout=5")
                .ready()) {
            server.sdk().createTable("things");

            Launch.Exit exit = server.terminate();
            assertThat(exit.status()).isZero();
            assertThat(exit.out())
                    .endsWith("Azurite Table service is successfully listening at http://0.0.0.0:" + server.port()
                            + "\n");
            assertThat(folder.resolve("data/FORMAT")).exists();
        }
    }

    @Test
    void withoutTableHostItStaysOnLoopbackWhateverTheImageSets() {
        Map<String, String> image = Map.of("TABLEROCK_HOST", "0.0.0.0", "TABLEROCK_DATA", "data");
        try (Launch server = launch(
                        image, "azurite-table -s --tablePort 0 --inMemoryPersistence --extentMemoryLimit 64")
                .ready()) {
            server.sdk().createTable("things");

            assertThat(server.terminate().out())
                    .isEqualTo("Azurite Table service successfully started on 127.0.0.1:" + server.port() + "\n");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void givenAccountsAreTheOnlyOnesEvenWithThePublicKey() {
        Map<String, String> accounts = Map.of("AZURITE_ACCOUNTS", "mine:" + AccountKey.DEVELOPMENT_KEY + ";");
        try (Launch server = launch(accounts, "azurite-table -s --tablePort 0 --tableHost 0.0.0.0")
                .ready()) {
            server.sdk().createTable("things");

            assertThat(server.connectionString()).contains("AccountName=mine;");
            assertThat(server.terminate().out()).doesNotContain("devstoreaccount1");
            assertThat(folder.resolve("FORMAT")).exists();
        }
    }

    @Test
    void requestsAreLoggedToTheDebugFileIfItCanBeWrittenAndElseToTheConsole() {
        try (Launch server =
                launch(Map.of(), "azurite-table --tablePort 0 -d debug.log").ready()) {
            server.sdk().createTable("first");
            assertThat(server.terminate().out()).doesNotContain("/Tables");
            assertThat(folder.resolve("debug.log")).content().contains("/Tables");
        }
        try (Launch server = launch(Map.of(), "azurite-table --tablePort 0 --debug nowhere/debug.log")
                .ready()) {
            server.sdk().createTable("second");
            Launch.Exit exit = server.terminate();
            assertThat(exit.out()).contains("/Tables");
            assertThat(exit.err()).contains("Ignoring --debug");
        }
    }

    @Test
    void mistakesAreRefusedInOneLine() {
        assertThat(launch(Map.of(), "azurite --tabelPort 0").exit().err()).contains("--tabelPort");
        assertThat(launch(Map.of(), "azurite --tablePort 0 -l . --inMemoryPersistence")
                        .exit()
                        .complaint())
                .contains("exclude each other");
        assertThat(launch(Map.of("AZURITE_ACCOUNTS", "mine"), "azurite --tablePort 0")
                        .exit()
                        .complaint())
                .contains("AZURITE_ACCOUNTS: account 1");
    }

    private Launch launch(Map<String, String> environment, String commandLine) {
        return new Launch(folder, environment, commandLine.split(" "));
    }
}
