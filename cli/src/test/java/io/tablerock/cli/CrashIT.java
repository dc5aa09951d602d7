package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server while single writes and batches are in flight, several times over the same folder. */
class CrashIT {
    private static final int BATCH_ROWS = 20;
    private static final int WRITERS = 6;

    @Test
    @Timeout(3600)
    void everyAcknowledgedWriteSurvivesAndNoBatchIsPartial(@TempDir Path folder) throws InterruptedException {
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        Random random = new Random(6);
        for (int round = 0; round < Integer.getInteger("tablerock.kills", 4); round++) {
            try (Launch server = Launch.server(folder)) {
                server.sdk().createTableIfNotExists("writes");
                CountDownLatch underLoad = new CountDownLatch(100 + random.nextInt(200));
                List<Thread> writers = new ArrayList<>();
                for (int writer = 0; writer < WRITERS; writer++) {
                    String prefix = (writer % 2 == 0 ? "batch-" : "single-") + round + "-" + writer + "-";
                    TableClient table = server.sdk().getTableClient("writes");
                    writers.add(new Thread(() -> writeUntilKilled(table, prefix, partition -> {
                        acknowledged.add(partition);
                        underLoad.countDown();
                    })));
                }
                writers.forEach(Thread::start);
                underLoad.await();
                server.kill();
                for (Thread writer : writers) {
                    writer.join();
                }
            }
        }

        try (Launch server = Launch.server(folder)) {
            Map<String, Long> rows = server.sdk().getTableClient("writes").listEntities().stream()
                    .collect(Collectors.groupingBy(TableEntity::getPartitionKey, Collectors.counting()));

            assertThat(acknowledged)
                    .anyMatch(partition -> partition.startsWith("batch-"))
                    .anyMatch(partition -> partition.startsWith("single-"));
            assertThat(rows.keySet()).containsAll(acknowledged);
            assertThat(rows)
                    .allSatisfy((partition, count) ->
                            assertThat(count).as(partition).isEqualTo(partition.startsWith("batch-") ? BATCH_ROWS : 1));
        }
    }

    /** Each write is a partition of its own, so its rows can be counted afterwards. */
    private static void writeUntilKilled(TableClient table, String prefix, Consumer<String> onAcknowledged) {
        try {
            for (int i = 0; ; i++) {
                String partition = prefix + i;
                if (prefix.startsWith("batch-")) {
                    table.submitTransaction(IntStream.range(0, BATCH_ROWS)
                            .mapToObj(row -> new TableTransactionAction(
                                    TableTransactionActionType.CREATE,
                                    new TableEntity(partition, "r" + row).addProperty("pad", "x".repeat(2000))))
                            .toList());
                } else {
                    table.createEntity(new TableEntity(partition, "r"));
                }
                onAcknowledged.accept(partition);
            }
        } catch (RuntimeException serverGone) {
            // That is how each round ends. A writer that failed sooner would starve the test into its timeout.
        }
    }
}
