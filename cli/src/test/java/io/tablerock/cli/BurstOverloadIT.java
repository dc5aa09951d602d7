package io.tablerock.cli;

import static io.tablerock.cli.Wire.request;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.mongodb.TestCluster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Small requests that each bring a large value into the heap, all sent before the first is answered. A heap that runs out
 * ends the process. It runs on the {@link TestCluster} if there is one.
 */
@EnabledIfSystemProperty(named = "tablerock.clients", matches = "\\d+", disabledReason = "needs 5,000 open files")
class BurstOverloadIT {
    private static final int ROWS = 140;

    private static Launch server;
    private static Wire wire;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = Launch.serverOnTestStore(folder);
        wire = new Wire(server);
        assertThat(wire.status(request("POST", "Tables", "{\"TableName\":\"burst\"}")))
                .isEqualTo(201);
        for (int row = 0; row < ROWS; row++) {
            assertThat(wire.status(request("PUT", entity("large", row), Load.strings(15, "\u00e9".repeat(32_000)))))
                    .isEqualTo(204);
            assertThat(wire.status(request("PUT", entity("modest", row), Load.strings(1, "x".repeat(16_000)))))
                    .isEqualTo(204);
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void readsOfLargeEntities() throws IOException {
        burst(1000, 200, i -> request("GET", entity("large", i) + "?$select=RowKey", ""));
    }

    @Test
    void readsOfModestEntities() throws IOException {
        burst(4000, 200, i -> request("GET", entity("modest", i), ""));
    }

    @Test
    void pagesOfLargeEntities() throws IOException {
        burst(200, 200, i -> request("GET", "burst()?$select=RowKey&$top=2", ""));
    }

    @Test
    void mergesIntoLargeEntities() throws IOException {
        burst(ROWS, 204, i -> request("MERGE", entity("large", i), "{\"n\":1}"));
    }

    private static void burst(int count, int success, IntFunction<byte[]> requests) throws IOException {
        List<SocketChannel> clients = new ArrayList<>();
        while (clients.size() < count) {
            clients.add(wire.connect());
        }
        for (int i = 0; i < count; i++) {
            clients.get(i).write(ByteBuffer.wrap(requests.apply(i)));
        }
        Set<Integer> statuses = new HashSet<>();
        for (SocketChannel client : clients) {
            try (client) {
                statuses.add(Wire.status(client.socket(), new byte[0]));
            }
        }
        assertThat(statuses).contains(success).isSubsetOf(success, 503);
    }

    private static String entity(String partition, int number) {
        return "burst(PartitionKey='" + partition + "',RowKey='" + number % ROWS + "')";
    }
}
