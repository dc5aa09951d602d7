package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablerock.cli.client.OrderedOutput;
import io.tablerock.cli.client.ParallelScan;
import io.tablerock.cli.client.Query;
import io.tablerock.cli.client.TableClient;
import io.tablerock.cli.console.Progress;
import io.tablerock.interchange.format.Format;
import io.tablerock.interchange.format.ReadOptions;
import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.format.RowReader;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Bulk work on awkward keys and against a service that cuts pages, throttles, loses answers or goes away. */
class RoughServiceIT {
    private static final int ROWS = 10_000;

    @TempDir
    static Path folder;

    private static Launch rough;

    @BeforeAll
    static void startServer() {
        rough = Launch.server(
                folder,
                "--in-memory",
                "--simulate",
                "paging,faults",
                "--simulate-timeout-rate",
                "0.1",
                "--simulate-latency-millis",
                "1");
    }

    @AfterAll
    static void stopServer() {
        rough.close();
    }

    static Stream<Arguments> skews() {
        Random random = new Random(1);
        return Stream.of(
                        Map.<String, IntFunction<EntityKey>>entry(
                                "onePartition", n -> new EntityKey("only", "%06d".formatted(n))),
                        Map.<String, IntFunction<EntityKey>>entry(
                                "longPrefix", n -> new EntityKey("tenant's ".repeat(20) + n / 50, "r" + n)),
                        Map.<String, IntFunction<EntityKey>>entry(
                                "randomKeys", n -> new EntityKey(Integer.toHexString(n / 50 * 0x9e3779b1), "r" + n)),
                        Map.<String, IntFunction<EntityKey>>entry(
                                "manyScripts",
                                n -> new EntityKey(
                                        List.of("", ".", "~", "é", "中", "😀", "\ufffd")
                                                .get(random.nextInt(7)),
                                        "中😀" + n)))
                .map(skew -> Arguments.of(skew.getKey(), skew.getValue()));
    }

    /** Filling the table also shows that an insert whose answer was lost is not taken for a conflict. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("skews")
    void aScanSpreadsAndGivesEveryRowOnceInOrder(String name, IntFunction<EntityKey> keyOf) throws IOException {
        List<EntityKey> keys = IntStream.range(0, ROWS).mapToObj(keyOf).sorted().toList();
        TableClient table = TestTables.fill(rough.connectionString(), name, keys);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        Set<Thread> readersWithRows = ConcurrentHashMap.newKeySet();

        try (OrderedOutput output = new OrderedOutput(
                page -> page, page -> lines.write(page.array(), page.offset(), page.length()), folder, Progress.NONE)) {
            ParallelScan.run(table, Query.ALL, 8, output.firstLane());
        }
        ParallelScan.run(table, Query.ALL, 8, page -> {
            readersWithRows.add(Thread.currentThread());
            return true;
        });

        List<EntityKey> read = new ArrayList<>();
        try (RowReader reader = Format.JSONL.read(new ByteArrayInputStream(lines.toByteArray()), ReadOptions.DEFAULT)) {
            for (Row row = reader.next(); row != null; row = reader.next()) {
                read.add(row.key());
            }
        }
        assertThat(read).isEqualTo(keys);
        assertThat(readersWithRows).hasSizeGreaterThan(1);
    }

    @Test
    void batchesOfTheValuesThatGrowMostInJsonStayWithinTheLimit() {
        PropertyList properties = new PropertyList.Builder()
                .add("text", Value.of("\0".repeat(Limits.STRING_LENGTH_MAX)))
                .build();
        List<Row> rows = IntStream.range(100, 130)
                .mapToObj(n -> new Row(new EntityKey("p", "r" + n), properties, 0))
                .toList();

        assertThat(count(TestTables.load(rough.connectionString(), "large", rows)))
                .isEqualTo(30);
    }

    @Test
    void anInterruptedImportSaysWhatItWroteAndAnInterruptedExportLeavesNothing(@TempDir Path scratch)
            throws IOException, InterruptedException {
        Files.write(
                folder.resolve("in.csv"),
                IntStream.rangeClosed(0, 100_000)
                        .mapToObj(n -> n == 0 ? "PartitionKey,RowKey" : "p," + n)
                        .toList());
        Path exported = Files.createDirectory(scratch.resolve("exported"));
        String connection;
        try (Launch slow = Launch.server(
                scratch,
                "--in-memory",
                "--simulate",
                "faults",
                "--simulate-timeout-rate",
                "0",
                "--simulate-latency-millis",
                "200")) {
            connection = slow.connectionString();
            TableClient table = TestTables.fill(connection, "slow", List.of());
            Launch importing = Launch.shell(folder, connection, "exec tablerock import slow in.csv --parallel 2");
            while (count(table) == 0) {
                Thread.sleep(20);
            }
            assertThat(importing.terminate().complaint().replace(",", ""))
                    .startsWith("tablerock: interrupted. Wrote " + count(table)
                            + " rows to slow. Done in key order: ('p' '1') to");
        }
        assertThat(Launch.shell(exported, connection, "tablerock export slow out.jsonl")
                        .exit()
                        .complaint())
                .contains("cannot reach http://127.0.0.1:");

        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Launch exporting = Launch.shell(
                    exported,
                    connection.replaceFirst(":\\d+/", ":" + silent.getLocalPort() + "/"),
                    "exec tablerock export slow out.jsonl");
            try (Socket waiting = silent.accept()) {
                assertThat(exported.toFile().list()).singleElement().asString().endsWith(".partial");
                assertThat(exporting.terminate().status()).isNotZero();
            }
        }
        assertThat(exported).isEmptyDirectory();
    }

    private static long count(TableClient table) {
        AtomicLong rows = new AtomicLong();
        table.forEachPage(Query.ALL, Long.MAX_VALUE, page -> rows.addAndGet(page.count()));
        return rows.get();
    }
}
