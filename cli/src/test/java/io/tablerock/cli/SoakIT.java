package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mixes ordinary, huge and broken requests for a long time, with Netty tracking every buffer. Whenever the clients pause,
 * the server must be back to the sockets and snapshots that it began with.
 */
@EnabledIfSystemProperty(
        named = "tablerock.soakSeconds",
        matches = "\\d+",
        disabledReason = "takes as long as it is given")
class SoakIT {
    private static final int SECONDS = Integer.getInteger("tablerock.soakSeconds", 0);
    private static final int MEGABYTES = 512;
    private static final int ROUNDS_PER_CHECK = 20;
    private static final int PAUSE_MILLIS = 100;

    /** Longer than the server waits for any client that has stalled. */
    private static final int STALL_SECONDS = 90;

    private final Random random = new Random(Long.getLong("tablerock.seed", 1));

    @Test
    void nothingLeaks(@TempDir Path folder) throws InterruptedException {
        Map<String, String> options = Map.of("TABLEROCK_JAVA_OPTIONS", "-Dio.netty.leakDetection.level=paranoid");
        try (Launch server =
                new Launch(folder, options, "serve", "--port", "0", "--access-log", "access.log").ready()) {
            Wire wire = new Wire(server);
            ProcessUsage usage = new ProcessUsage(server.pid());
            long sockets = usage.openSockets();
            Load.prepare(wire);
            if (SECONDS > 4 * STALL_SECONDS) {
                stalledClientsAreCutOff(wire, usage, sockets);
            }

            List<Long> residentMegabytes = new ArrayList<>();
            long start = System.nanoTime();
            for (int rounds = 1;
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start) < SECONDS || residentMegabytes.isEmpty();
                    rounds++) {
                round(wire);
                Thread.sleep(PAUSE_MILLIS);
                if (rounds % ROUNDS_PER_CHECK == 0) {
                    awaitRest(wire, usage, sockets);
                    residentMegabytes.add(usage.residentMegabytes());
                    System.out.printf(
                            "soak: %d s, %d rounds, %d files, %d MB%n",
                            TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                            rounds,
                            usage.openFiles(),
                            usage.residentMegabytes());
                    assertThat(usage.openFiles()).isLessThan(200);
                }
            }

            assertThat(usage.peakResidentMegabytes()).isLessThanOrEqualTo(MEGABYTES);
            assertThat(server.terminate()).as("Netty reports a leak on stderr").isEqualTo(new Launch.Exit(0, "", ""));
        }
    }

    private void round(Wire wire) {
        Siege siege = pick(Siege.values());
        siege.during(wire, 1 + random.nextInt(10), () -> {
            for (int i = 0; i < 20; i++) {
                String entity = "load(PartitionKey='small',RowKey='" + random.nextInt(100_000) + "')";
                assertThat(wire.status(Wire.request("MERGE", entity, "{\"n\":" + random.nextInt() + "}")))
                        .isEqualTo(204);
                assertThat(wire.status(Wire.request("GET", entity, ""))).isEqualTo(200);
            }
            assertThat(wire.status(Wire.request("GET", "load()?$top=50&$filter=PartitionKey+eq+'small'", "")))
                    .isEqualTo(200);
        });
        pick(Stampede.values()).run(wire, 1 + random.nextInt(3));

        byte[] request = pick(new byte[][] {Load.largeBatch(), Load.longFilter(), Load.page()});
        Siege.hold(wire, 1, Arrays.copyOf(request, 1 + random.nextInt(request.length)), () -> {});
    }

    private static void stalledClientsAreCutOff(Wire wire, ProcessUsage usage, long sockets) {
        Runnable wait = () -> awaitRest(wire, usage, sockets);
        for (Siege siege : List.of(
                Siege.HALF_SENT_HEADERS,
                Siege.HALF_SENT_LARGE_BODIES,
                Siege.UNREAD_PAGES,
                Siege.UNREAD_BACKUPS,
                Siege.UNFINISHED_RESTORES)) {
            Runnable inner = wait;
            wait = () -> siege.during(wire, 3, () -> {
                Load.expectSmallRequestsServed(wire);
                inner.run();
            });
        }
        wait.run();
    }

    private static void awaitRest(Wire wire, ProcessUsage usage, long sockets) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(STALL_SECONDS);
        while (usage.openSockets() > sockets || !wire.metrics().contains("\ntablerock_open_snapshots 0.0\n")) {
            assertThat(System.nanoTime() - deadline)
                    .as(() -> usage.openSockets() + " sockets\n" + wire.metrics())
                    .isNegative();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
        }
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
