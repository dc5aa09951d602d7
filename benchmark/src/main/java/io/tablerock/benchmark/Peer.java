package io.tablerock.benchmark;

import static java.util.Objects.requireNonNull;

import io.netty.handler.ssl.SslContext;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server under measurement, in a process of its own, with a data folder that outlives restarts. */
final class Peer implements AutoCloseable {
    private static final Duration START_TIME_MAX = Duration.ofMinutes(2);

    private final String name;
    private final Path folder;
    private final IntFunction<List<String>> commandForPort;
    private final @Nullable SslContext tls;
    private @Nullable Process process;
    private int port;
    private long peakMegabytes;

    Peer(String name, Path folder, @Nullable SslContext tls, IntFunction<List<String>> commandForPort) {
        this.name = name;
        this.folder = folder;
        this.tls = tls;
        this.commandForPort = commandForPort;
    }

    /** Returns the time from launching the process to its first answer to a signed request. */
    Duration start(Driver driver) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path log = Files.createDirectories(folder).resolveSibling(folder.getFileName() + ".log");
        long launched = System.nanoTime();
        process = new ProcessBuilder(commandForPort.apply(port))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!isListening()) {
            if (!process.isAlive() || System.nanoTime() - launched > START_TIME_MAX.toNanos()) {
                throw new IOException(name + " did not start: " + Files.readString(log));
            }
            Thread.sleep(3);
        }
        driver.send(this, Calls.listTables());
        return Duration.ofNanos(System.nanoTime() - launched);
    }

    void stop() {
        notePeak();
        requireNonNull(process).destroy();
        process.onExit().join();
    }

    /** With SIGKILL. */
    @Override
    public void close() {
        if (process != null && process.isAlive()) {
            notePeak();
            process.destroyForcibly().onExit().join();
        }
    }

    /** Returns how long it took for the process to stop using the processor, as it does when compaction is done. */
    Duration awaitIdle() throws InterruptedException {
        long start = System.nanoTime();
        for (Duration before = Duration.ZERO; cpuTime().minus(before).toMillis() > 50; Thread.sleep(1000)) {
            before = cpuTime();
        }
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Where it works. */
    Path folder() {
        return folder;
    }

    String connectionString() {
        return "AccountName=" + Calls.ACCOUNT + ";AccountKey=" + Calls.KEY + ";TableEndpoint=http://127.0.0.1:" + port
                + "/" + Calls.ACCOUNT;
    }

    int port() {
        return port;
    }

    Optional<SslContext> tls() {
        return Optional.ofNullable(tls);
    }

    long residentMegabytes() {
        return statusMegabytes("VmRSS:");
    }

    /** Over every run of this peer so far. */
    long peakResidentMegabytes() {
        notePeak();
        return peakMegabytes;
    }

    long diskBytes() {
        return sizeOf(folder.toFile());
    }

    @Override
    public String toString() {
        return name;
    }

    private boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.getLocalPort() != port; // A socket can connect to itself.
        } catch (IOException notYet) {
            return false;
        }
    }

    private void notePeak() {
        peakMegabytes = Math.max(peakMegabytes, statusMegabytes("VmHWM:"));
    }

    private long statusMegabytes(String field) {
        try (Stream<String> status =
                Files.lines(Path.of("/proc/" + requireNonNull(process).pid() + "/status"))) {
            return Long.parseLong(status.filter(line -> line.startsWith(field))
                            .findFirst()
                            .orElseThrow()
                            .replaceAll("\\D", ""))
                    / 1024;
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }

    /** Through {@link File}, which takes a file that a compaction has just removed for an empty one. */
    private static long sizeOf(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Peer::sizeOf).sum();
    }

    private Duration cpuTime() {
        return requireNonNull(process).info().totalCpuDuration().orElseThrow();
    }
}
