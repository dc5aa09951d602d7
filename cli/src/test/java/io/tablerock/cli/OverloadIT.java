package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Asks too much of one launched server, in every way in turn and then in all at once. It must stay within its memory, serve
 * small requests throughout, and serve large ones again afterwards. A heap that runs out ends the process.
 */
@EnabledIfSystemProperty(
        named = "tablerock.clients",
        matches = "\\d+",
        disabledReason = "needs Linux and 15,000 open files")
class OverloadIT {
    private static final int MEGABYTES = Integer.getInteger("tablerock.megabytes", 512);
    private static final int CLIENTS = Integer.getInteger("tablerock.clients", 0);

    private static Launch server;
    private static Wire wire;

    @BeforeAll
    static void start(@TempDir Path folder) {
        // More cores mean more threads that hold memory at once, so it is told of as many as it would use.
        Map<String, String> options = Map.of("TABLEROCK_JAVA_OPTIONS", "-XX:ActiveProcessorCount=8");
        server = new Launch(folder, options, "serve", "--port", "0", "--memory", MEGABYTES + "m").ready();
        wire = new Wire(server);
        Load.prepare(wire);
    }

    @AfterEach
    void itStayedWithinItsMemory() {
        assertThat(new ProcessUsage(server.pid()).peakResidentMegabytes()).isLessThanOrEqualTo(MEGABYTES);
    }

    @AfterAll
    static void itHasLoggedNothing() {
        assertThat(server.terminate()).isEqualTo(new Launch.Exit(0, "", ""));
    }

    @ParameterizedTest
    @EnumSource
    void clientsThatHoldConnectionsKeepNobodyElseOut(Siege siege) {
        siege.during(wire, siege.connections, () -> {
            Load.expectSmallRequestsServed(wire);
            if (siege.byStrangers()) {
                assertThat(List.of(Stampede.FILTERS, Stampede.ENTITIES, Stampede.BATCHES))
                        .allMatch(large -> large.run(wire, 1) == 1);
            }
        });
        if (!siege.byStrangers()) {
            expectRecovery();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theExcessOfLargeRequestsWaitsOrIsToldToRetry(Stampede stampede) {
        assertThat(stampede.run(wire, CLIENTS)).isPositive();
    }

    @Test
    void everythingAtOnce() {
        Runnable all = () -> Stream.of(Stampede.values())
                .map(stampede -> Wire.inBackground(() -> stampede.run(wire, CLIENTS / 5)))
                .toList()
                .forEach(CompletableFuture::join);
        for (Siege siege : List.of(
                Siege.UNREAD_PAGES, Siege.UNFINISHED_RESTORES, Siege.HALF_SENT_HEADERS, Siege.IDLE_CONNECTIONS)) {
            Runnable inner = all;
            all = () -> siege.during(wire, siege.connections * 3 / 4, inner);
        }
        all.run();
        expectRecovery();
    }

    /** Each is handled and synced, so each has a request's worth of memory at the same time. */
    @Test
    void thousandsOfWritersAtOnceAreAllServed() throws IOException {
        List<SocketChannel> writers = new ArrayList<>();
        byte[] write = Wire.request("PUT", Load.SMALL_ENTITY, "{}");
        while (writers.size() < 4000) {
            writers.add(wire.connect());
        }
        for (SocketChannel writer : writers) {
            writer.write(ByteBuffer.wrap(write));
        }
        for (SocketChannel writer : writers) {
            try (writer) {
                assertThat(Wire.status(writer.socket(), new byte[0])).isEqualTo(204);
            }
        }
    }

    @Test
    void connectionsLeaveFilesForTheStore(@TempDir Path folder) throws IOException, InterruptedException {
        try (Launch limited = Launch.server(folder)) {
            assertThat(new ProcessBuilder("prlimit", "--nofile=256", "--pid=" + limited.pid())
                            .start()
                            .waitFor())
                    .isZero();
            Wire to = new Wire(limited);
            Siege.IDLE_CONNECTIONS.during(to, 2000, () -> Load.prepare(to));
            assertThat(limited.terminate()).isEqualTo(new Launch.Exit(0, "", ""));
        }
    }

    private static void expectRecovery() {
        Stream.of(Stampede.values()).forEach(large -> large.expectServed(wire));
    }
}
