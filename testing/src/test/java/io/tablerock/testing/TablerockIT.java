package io.tablerock.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import java.io.File;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs against the packaged jar. The project in {@code example} tests the extension, beside its users' libraries. */
@Timeout(120)
class TablerockIT {
    @TempDir
    Path folder;

    @Test
    void serversAndAccountsShareNothing() {
        try (Tablerock server = Tablerock.start();
                Tablerock other = Tablerock.start()) {
            TestAccount account = server.newAccount();
            sdk(server.connectionString()).createTable("things").createEntity(new TableEntity("p", "r"));

            assertThat(sdk(other.connectionString()).listTables()).isEmpty();
            assertThat(sdk(account.connectionString()).createTable("things").listEntities())
                    .isEmpty();
            String borrowedKey = account.connectionString()
                    .replace(account.key(), server.newAccount().key());
            assertThatThrownBy(() -> sdk(borrowedKey).createTable("more")).hasMessageContaining("403");
        }
    }

    @Test
    void aNewServerShowsNothingOfItsRehearsal() {
        try (Tablerock server = Tablerock.start();
                TestAccount first = server.newAccount()) {
            assertThat(sdk(server.connectionString()).listTables()).isEmpty();
            assertThat(sdk(first.connectionString()).listTables()).isEmpty();
        }
    }

    @Test
    void resettingEmptiesOneAccountAndClosingRemovesIt() {
        try (Tablerock server = Tablerock.start()) {
            TestAccount account = server.newAccount();
            TableServiceClient tables = sdk(account.connectionString());
            tables.createTable("things").createEntity(new TableEntity("p", "r"));
            sdk(server.connectionString()).createTable("kept");

            account.reset();
            assertThat(tables.createTable("things").listEntities()).isEmpty();
            account.close();
            assertThatThrownBy(() -> tables.createTable("more")).hasMessageContaining("403");
            assertThat(sdk(server.connectionString()).listTables()).hasSize(1);
        }
    }

    @Test
    void closingFreesThePortAndMayComeInAnyOrder() {
        Tablerock server = Tablerock.start();
        TestAccount account = server.newAccount();
        assertThatThrownBy(() -> Tablerock.start(server.port()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cannot listen on 127.0.0.1:" + server.port());

        server.close();
        server.close();
        account.close();
        assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), server.port()).close())
                .isInstanceOf(ConnectException.class);
        assertThatThrownBy(server::newAccount).hasMessage("the server is closed");
    }

    @Test
    void aJvmThatDiesLeavesNothingInTheTempFolder() throws Exception {
        Path home = Files.createDirectory(folder.resolve("home"));

        assertThat(runProgram(home, "halt")).isEmpty();
        assertThat(folder.resolve("temp")).isEmptyDirectory();
        assertThat(home.resolve(".cache/tablerock").toFile().list())
                .singleElement()
                .asString()
                .contains("librocksdbjni");
    }

    @Test
    void aServerNeedsNoHomeAndDoesNotKeepTheJvmAlive() throws Exception {
        assertThat(runProgram(Files.createFile(folder.resolve("no-folder")), "return"))
                .isEmpty();
    }

    /** Runs {@link Program} with the jar as its only library, and returns what it printed but the JVM's warnings. */
    private List<String> runProgram(Path home, String ending) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Duser.home=" + home,
                        "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("temp")),
                        "-cp",
                        locationOf(Tablerock.class) + File.pathSeparator + locationOf(Program.class),
                        Program.class.getName(),
                        ending)
                .redirectErrorStream(true)
                .start();
        List<String> printed = process.inputReader()
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("WARNING: ") && !line.startsWith("Picked up "))
                .toList();
        assertThat(process.waitFor()).as("%s", printed).isZero();
        return printed;
    }

    private static Path locationOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static TableServiceClient sdk(String connectionString) {
        return new TableServiceClientBuilder()
                .connectionString(connectionString)
                .buildClient();
    }

    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            Tablerock.start().newAccount().close();
            if (arguments[0].equals("halt")) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
