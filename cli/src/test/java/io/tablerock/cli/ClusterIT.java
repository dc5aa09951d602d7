package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.rest.PagedIterable;
import com.azure.core.http.rest.PagedResponse;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import io.tablerock.mongodb.LocalCluster;
import io.tablerock.mongodb.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Two servers, each with a router of its own, over two shards of three replicas, while one part after another fails. */
@EnabledIfEnvironmentVariable(named = LocalCluster.PROGRAMS_VARIABLE, matches = ".+")
@Timeout(value = 8, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterIT {
    private static final Duration OUTAGE_MAX = Duration.ofSeconds(10);
    /** Long enough for another to be elected. MongoDB may not serve until it ends; see docs/scale-out.md. */
    private static final Duration PAUSE = Duration.ofSeconds(7);

    private static final String TABLE = "bank";

    @TempDir
    Path folder;

    private final Launch[] servers = new Launch[2];
    private final AtomicReferenceArray<TableClient> tables = new AtomicReferenceArray<>(servers.length);
    private final List<Transfers> partitions = new ArrayList<>();
    private LocalCluster cluster;

    @AfterEach
    void stop() {
        Stream.of(servers).filter(Objects::nonNull).forEach(Launch::close);
        cluster.close();
    }

    @Test
    void transfersSurviveEveryFailureAndAnUnreachableClusterIsReported() throws IOException, InterruptedException {
        cluster = new LocalCluster(folder, 3, servers.length);
        Path seeds = Files.createDirectory(folder.resolve("seeds"));
        Files.writeString(seeds.resolve(TABLE + ".csv"), "PartitionKey,RowKey\nseed,one\n");
        IntStream.range(0, servers.length).parallel().forEach(this::startServer);
        assertThat(tables.get(0).listEntities().stream().map(TableEntity::getETag))
                .containsExactly(tables.get(1).getEntity("seed", "one").getETag());

        // The entities lie on one shard and the catalogue on the other. Later the index makes each transfer span both.
        TestCluster.move(uri(0), "E", "F");
        Stream.of("east", "west").forEach(name -> partitions.add(new Transfers(name, tables, 2)));
        awaitTransfers();
        for (int shard = 0; shard < LocalCluster.SHARDS.size(); shard++) {
            String name = " of the shard '" + LocalCluster.SHARDS.get(shard) + "'";
            int killed = cluster.primary(shard);
            survive("Killing the primary" + name, () -> cluster.kill(killed));
            cluster.start(killed);
            cluster.awaitRejoining(killed);

            int paused = cluster.primary(shard);
            signal("STOP", cluster.pid(paused));
            Thread.sleep(PAUSE.toMillis());
            survive("Resuming the paused primary" + name, () -> signal("CONT", cluster.pid(paused)));
            cluster.awaitRejoining(paused);

            int server = shard;
            survive("Killing a server", servers[server]::kill);
            startServer(server);
            if (shard == 0) {
                assertThat(command("index", "create", TABLE, "Balance").status())
                        .isZero();
            }
        }
        for (int move = 0; move < 2; move++) {
            // The first move leaves the table on two shards.
            CompletableFuture<?> moving = CompletableFuture.runAsync(() -> TestCluster.moveLastPartition(uri(0)));
            do {
                assertThat(awaitTransfers()).as("Moving a partition").isLessThan(OUTAGE_MAX);
            } while (!moving.isDone());
            moving.join();
            survive("Having moved a partition", () -> {});
            assertThat(String.join(" ", partitionsPagedThroughEachServerInTurn()))
                    .isEqualTo("east east east east seed west west west west");
        }
        for (Transfers partition : partitions) {
            assertThat(partition.finish()).isPositive();
        }
        assertThat(tables.get(1).listEntities(new ListEntitiesOptions().setFilter("Balance gt 0"), null, null))
                .hasSize(8);
        assertThat(command("explain", TABLE, "--filter", "Balance gt 0").result())
                .contains("index on Balance");

        cutOffTheFirstServer();
    }

    /** The PartitionKey of each row but the receipts. */
    private List<String> partitionsPagedThroughEachServerInTurn() {
        ListEntitiesOptions options =
                new ListEntitiesOptions().setFilter("RowKey lt 'receipt'").setTop(3);
        List<String> found = new ArrayList<>();
        String token = null;
        int turn = 0;
        do {
            PagedIterable<TableEntity> query =
                    tables.get(turn++ % servers.length).listEntities(options, null, null);
            PagedResponse<TableEntity> page = (token == null ? query.iterableByPage() : query.iterableByPage(token))
                    .iterator()
                    .next();
            page.getValue().forEach(row -> found.add(row.getPartitionKey()));
            token = page.getContinuationToken();
        } while (token != null);
        return found;
    }

    private void cutOffTheFirstServer() {
        int router = cluster.routers().get(0);
        signal("STOP", cluster.pid(router));
        assertThat(statusOf(() -> tables.get(0).getEntity("seed", "one"))).isEqualTo(503);
        while (command("health").status() == 0) {
            // The heartbeat has yet to time out.
        }
        assertThat(command("health").err()).contains("MongoDB");
        assertThat(statusOf(() -> tables.get(0).createEntity(new TableEntity("seed", "two"))))
                .isEqualTo(503);
        assertThat(statusOf(() -> tables.get(0).listEntities().forEach(row -> {})))
                .isEqualTo(503);

        signal("CONT", cluster.pid(router));
        while (command("health").status() != 0) {
            // Nor has it yet got through again.
        }
        tables.get(0).createEntity(new TableEntity("seed", "two"));
    }

    private void survive(String fault, Runnable cause) {
        cause.run();
        Duration outage = awaitTransfers();
        System.out.println(fault + ": transfers resumed in " + outage.toMillis() + " ms");
        assertThat(outage).as(fault).isLessThan(OUTAGE_MAX);
    }

    private Duration awaitTransfers() {
        long start = System.nanoTime();
        partitions.forEach(partition -> partition.awaitTransferAfter(start));
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private void startServer(int number) {
        servers[number] = Launch.server(folder, "--store", uri(number), "--seed", "seeds");
        tables.set(number, servers[number].sdk().getTableClient(TABLE));
    }

    private String uri(int router) {
        return "mongodb://127.0.0.1:" + cluster.routers().get(router) + "/";
    }

    private Launch.Exit command(String... arguments) {
        return new Launch(folder, Map.of("AZURE_STORAGE_CONNECTION_STRING", servers[0].connectionString()), arguments)
                .exit();
    }

    private static int statusOf(Runnable call) {
        return catchThrowableOfType(HttpResponseException.class, call::run)
                .getResponse()
                .getStatusCode();
    }

    private static void signal(String name, long pid) {
        try {
            assertThat(new ProcessBuilder("kill", "-" + name, "" + pid)
                            .start()
                            .onExit()
                            .join()
                            .exitValue())
                    .isZero();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
