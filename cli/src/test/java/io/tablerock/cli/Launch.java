package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import io.tablerock.mongodb.TestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the built {@code tablerock} command, in a process of its own. */
final class Launch implements AutoCloseable {
    private static final Path COMMAND =
            Path.of("target/tablerock/bin/tablerock").toAbsolutePath();
    private static final String CONNECTION_LABEL = "Connection string: ";

    static {
        // The class archive shortens every later launch.
        ProcessBuilder warmUp = new ProcessBuilder(COMMAND.toString(), "warm-up");
        warmUp.environment().put("JAVA_HOME", System.getProperty("java.home"));
        try {
            assertThat(warmUp.start().onExit().join().exitValue()).isZero();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** How a command ended. */
    record Exit(int status, String out, String err) {
        /** Checks that it succeeded, and returns its output. */
        String result() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** Checks that it failed, with one line on stderr and nothing else, and returns that line. */
        String complaint() {
            assertThat(status).isNotZero();
            assertThat(out).isEmpty();
            assertThat(err).startsWith("tablerock: ").hasLineCount(1);
            return err.strip();
        }
    }

    private final Process process;
    private final BufferedReader out;
    private final CompletableFuture<String> err;
    private final List<String> banner = new ArrayList<>();

    Launch(Path folder, Map<String, String> environment, String... arguments) {
        this(
                folder,
                environment,
                Stream.concat(Stream.of(COMMAND.toString()), Stream.of(arguments))
                        .toList());
    }

    private Launch(Path folder, Map<String, String> environment, List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment()
                .keySet()
                .removeIf(
                        name -> name.startsWith("TABLEROCK_") || name.startsWith("AZUR") || name.endsWith("_OPTIONS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        try {
            process = builder.directory(folder.toFile()).start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        out = process.inputReader();
        err = CompletableFuture.supplyAsync(
                () -> process.errorReader().lines().collect(Collectors.joining("\n")),
                task -> new Thread(task).start());
    }

    /** A line of shell, with the command on its PATH. These runs are too short for the optimizing compiler to pay. */
    static Launch shell(Path folder, String connectionString, String line) {
        return new Launch(
                folder,
                Map.of(
                        "PATH",
                        COMMAND.getParent() + ":" + System.getenv("PATH"),
                        "LC_ALL",
                        "C",
                        "AZURE_STORAGE_CONNECTION_STRING",
                        connectionString,
                        "TABLEROCK_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1"),
                List.of("bash", "-c", line));
    }

    /** A ready server on a free port, working in {@code folder}. */
    static Launch server(Path folder, String... options) {
        return new Launch(
                        folder,
                        Map.of("TABLEROCK_PORT", "0"),
                        Stream.concat(Stream.of("serve"), Stream.of(options)).toArray(String[]::new))
                .ready();
    }

    /** As {@link #server}, on the {@link TestCluster} if there is one. */
    static Launch serverOnTestStore(Path folder) {
        return TestCluster.isThere() ? server(folder, "--store", TestCluster.newDatabase()) : server(folder);
    }

    Launch ready() {
        Iterator<String> lines = out.lines().iterator();
        while (banner.stream().noneMatch(line -> line.startsWith(CONNECTION_LABEL))) {
            assertThat(lines.hasNext()).as(err::join).isTrue();
            banner.add(lines.next());
        }
        return this;
    }

    long pid() {
        return process.pid();
    }

    List<String> banner() {
        return banner;
    }

    String connectionString() {
        return banner.get(banner.size() - 1).substring(CONNECTION_LABEL.length());
    }

    String port() {
        return banner.get(0).substring(banner.get(0).lastIndexOf(':') + 1);
    }

    /** The Java SDK, with its retries off so that they hide nothing. */
    TableServiceClient sdk() {
        return sdk(connectionString());
    }

    static TableServiceClient sdk(String connectionString) {
        return new TableServiceClientBuilder()
                .connectionString(connectionString)
                .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ZERO)))
                .buildClient();
    }

    Exit exit() {
        String rest = out.lines().map(line -> line + "\n").collect(Collectors.joining());
        return new Exit(process.onExit().join().exitValue(), rest, err.join());
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGTERM. */
    Exit terminate() {
        process.toHandle().destroy();
        return exit();
    }

    /** Sends SIGKILL. */
    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
