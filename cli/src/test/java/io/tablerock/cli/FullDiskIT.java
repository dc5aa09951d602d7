package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real file system that runs out of space. */
@NeedsRoot
@Timeout(300)
class FullDiskIT {
    private static final int ROW_BYTES = 60_000;
    private static final int PARTITION_ROWS = 40;
    private static final long PARTITION_BYTES = (long) ROW_BYTES * PARTITION_ROWS;

    private final Random random = new Random(Writers.SEED);

    private ScratchDisk disk;
    private Launch server;
    private Clients clients;

    @BeforeEach
    void startOnASmallDisk(@TempDir Path scratch) throws IOException {
        disk = new ScratchDisk(scratch, 200);
        start();
        clients.sdk.createTable("kept");
        clients.sdk.createTable("bulk");
        insertPartition("kept", 0);
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
        disk.close();
    }

    @Test
    void deletingEntitiesMakesRoomOnADiskThatTheServerFilled() {
        int partitions = insertUntilRefused();
        assertReadOnly();
        assertThat(rowsOf("bulk")).isEqualTo((long) partitions * PARTITION_ROWS);
        long freeBytes = freeBytes();

        // These are too few for RocksDB to compact of its own accord.
        for (int partition = 0; partition < partitions; partition++) {
            deleteRows(partition, 3);
        }
        awaitFreeBytes(freeBytes + 2L * partitions * ROW_BYTES);
        for (int partition = 0; partition < partitions; partition++) {
            deleteRows(partition, PARTITION_ROWS);
        }

        assertWritingResumes();
    }

    @Test
    void deletingATableMakesRoomOnADiskThatTheServerFilled() {
        int partitions = insertUntilRefused();
        assertReadOnly();
        long freeBytes = freeBytes();

        clients.sdk.deleteTable("bulk");

        awaitFreeBytes(freeBytes + partitions * PARTITION_BYTES * 9 / 10);
        assertWritingResumes();
    }

    @ParameterizedTest(name = "restarted: {0}")
    @ValueSource(booleans = {false, true})
    void deletesFreeSpaceOnADiskThatAnotherProgramFilledToTheLastByte(boolean restarted) throws IOException {
        int partitions = 8;
        IntStream.range(0, partitions).forEach(partition -> insertPartition("bulk", partition));
        Clients.await(() -> ballastBytes() > (partitions + 1) * PARTITION_BYTES);
        if (restarted) {
            server.kill();
        }
        disk.fill();
        long ballastBytes = ballastBytes();
        if (restarted) {
            start();
        }
        assertReadOnly();

        deleteRows(0, 1);
        clients.sdk.deleteTable("bulk");

        awaitFreeBytes(ballastBytes + partitions * PARTITION_BYTES * 8 / 10);
        disk.removeFiller();
        assertWritingResumes();
    }

    @Test
    void servesReadsWhenItStartsWithNoRoomAtAll() throws IOException {
        server.kill();
        Files.deleteIfExists(disk.dataFolder().resolve("BALLAST"));
        disk.fill();

        start();
        assertReadOnly();

        disk.removeFiller();
        assertWritingResumes();
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void losesNothingWhenTheDiskFillsUnderLoad() throws IOException {
        Writers writers = new Writers();
        for (int rounds = 0; rounds < Integer.getInteger("tablerock.fills", 2); ) {
            // A flush that met the last round's full disk may stop the writing only now.
            if (writers.tryStart(clients, 20 + random.nextInt(200))) {
                rounds++;
            }
            disk.fill();
            assertThat(writers.failures())
                    .allSatisfy(failure -> assertThat(failure).hasMessageContainingAll("503", "The disk is full"));
            writers.ruleOutFailedRequests();
            writers.check(clients);

            disk.removeFiller();
            clients.awaitHealth(200);
            writers.check(clients);
        }
        server.kill();
        start();
        writers.check(clients);
    }

    private void start() {
        server = Crashes.launch(disk.dataFolder(), Map.of()).ready();
        clients = new Clients(server);
    }

    private void assertReadOnly() {
        clients.awaitHealth(503);
        assertThat(clients.health()).contains("read-only", "The disk is full");
        assertThatThrownBy(() -> clients.table("kept").createEntity(new TableEntity("new", "row")))
                .hasMessageContainingAll("Status code 503", "ServerBusy", "The disk is full");
        assertThat(rowsOf("kept")).isEqualTo(PARTITION_ROWS);
    }

    private void assertWritingResumes() {
        clients.awaitHealth(200);
        // A compaction that is still under way may take the room back for a moment.
        Clients.await(() -> isTaken(() -> insertPartition("kept", 1)));
        server.kill();
        start();
        assertThat(rowsOf("kept")).isEqualTo(2 * PARTITION_ROWS);
    }

    /** Returns how many partitions it took until the disk stayed full, with no flush or compaction to end it. */
    private int insertUntilRefused() {
        AtomicInteger partitions = new AtomicInteger();
        do {
            while (isTaken(() -> insertPartition("bulk", partitions.get()))) {
                partitions.incrementAndGet();
            }
            server.terminate();
            start();
        } while (clients.health().startsWith("200"));
        return partitions.get();
    }

    private static boolean isTaken(Runnable write) {
        try {
            write.run();
            return true;
        } catch (RuntimeException refusal) {
            assertThat(refusal).hasMessageContainingAll("503", "The disk is full");
            return false;
        }
    }

    private void insertPartition(String table, int partition) {
        List<TableTransactionAction> inserts = new ArrayList<>();
        for (int row = 0; row < PARTITION_ROWS; row++) {
            byte[] incompressible = new byte[ROW_BYTES];
            random.nextBytes(incompressible);
            inserts.add(new TableTransactionAction(
                    TableTransactionActionType.CREATE,
                    new TableEntity("p" + partition, "r" + row).addProperty("Pad", incompressible)));
        }
        clients.table(table).submitTransaction(inserts);
    }

    private void deleteRows(int partition, int rows) {
        IntStream.range(0, rows).forEach(row -> clients.table("bulk").deleteEntity("p" + partition, "r" + row));
    }

    private long rowsOf(String table) {
        return clients
                .table(table)
                .listEntities(new ListEntitiesOptions().setSelect(List.of("RowKey")), null, null)
                .stream()
                .count();
    }

    private void awaitFreeBytes(long bytes) {
        Clients.await(() -> freeBytes() >= bytes);
    }

    /** The ballast is the server's to give up, so it counts as free. */
    private long freeBytes() {
        return disk.freeBytes() + ballastBytes();
    }

    private long ballastBytes() {
        return disk.dataFolder().resolve("BALLAST").toFile().length();
    }
}
