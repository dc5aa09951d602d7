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
    private static final String TABLE = "bank";
    private static final String SHARD_LOST = "A shard of the MongoDB cluster does not answer";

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
    void transfersSurviveEveryFailureAndWhatCannotBeReachedIsReported() throws IOException, InterruptedException {
        cluster = new LocalCluster(folder, 3, servers.length);
        Path seeds = Files.createDirectory(folder.resolve("seeds"));
        Files.writeString(seeds.resolve(TABLE + ".csv"), "PartitionKey,RowKey\nseed,one\n");
        IntStream.range(0, servers.length).parallel().forEach(this::startServer);
        assertThat(tables.get(0).listEntities().stream().map(TableEntity::getETag))
                .containsExactly(tables.get(1).getEntity("seed", "one").getETag());

        // The entities lie on one shard and the catalogue on the other. Later the index makes each transfer span both.
        String entitiesShard = TestCluster.move(uri(0), "E", "F");
        Stream.of("east", "west").forEach(name -> partitions.add(new Transfers(name, tables, 2)));
        awaitTransfers();

        for (String set : List.of(LocalCluster.SHARDS.get(0), LocalCluster.SHARDS.get(1), LocalCluster.CONFIG)) {
            int paused = cluster.primary(set);
            survive("Pausing the primary of " + set, () -> pause(set, paused));
            resume(paused);
        }
        killServer(0);
        killPrimaryOf(entitiesShard);

        assertThat(command("index", "create", TABLE, "Balance").status()).isZero();
        killServer(1);
        for (String shard : LocalCluster.SHARDS) {
            killPrimaryOf(shard);
        }
        // MongoDB keeps the rows of a two-phase commit locked for as long as a primary that it has asked hangs.
        int paused = cluster.primary(entitiesShard);
        pause(entitiesShard, paused);
        resume(paused);

        moveWest();
        loseShardOfEast(entitiesShard);
        moveWest();

        for (Transfers partition : partitions) {
            assertThat(partition.finish()).isPositive();
        }
        assertThat(tables.get(1).listEntities(new ListEntitiesOptions().setFilter("Balance gt 0"), null, null))
                .hasSize(8);
        assertThat(command("explain", TABLE, "--filter", "Balance gt 0").result())
                .contains("index on Balance");
        cutOffTheFirstServer();
    }

    private void killPrimaryOf(String shard) {
        int killed = cluster.primary(shard);
        survive("Killing the primary of " + shard, () -> {
            cluster.kill(killed);
            cluster.primary(shard);
        });
        cluster.start(killed);
        cluster.awaitRejoining(killed);
    }

    /** Returns once another has been elected. */
    private void pause(String set, int primary) {
        cluster.pause(primary);
        cluster.primary(set);
    }

    /** For a moment it still takes itself for the primary. */
    private void resume(int paused) {
        survive("Resuming a deposed primary", () -> cluster.resume(paused));
        cluster.awaitRejoining(paused);
    }

    private void killServer(int number) {
        survive("Killing a server", servers[number]::kill);
        startServer(number);
    }

    private void moveWest() {
        CompletableFuture<?> moving = CompletableFuture.runAsync(() -> TestCluster.moveLastPartition(uri(0)));
        do {
            assertThat(awaitTransfers()).as("Moving a partition").isLessThan(OUTAGE_MAX);
        } while (!moving.isDone());
        moving.join();
        survive("Having moved a partition", () -> {});
        assertThat(String.join(" ", partitionsPagedThroughEachServerInTurn()))
                .isEqualTo("east east east east seed west west west west");
    }

    private void loseShardOfEast(String shard) {
        cluster.replicas(shard).forEach(cluster::kill);
        awaitHealth("degraded");

        assertThat(refusalOf(() -> tables.get(0).getEntity("east", "account0"))).contains(SHARD_LOST);
        assertThat(refusalOf(() -> tables.get(0).createEntity(new TableEntity("east", "new"))))
                .contains(SHARD_LOST);
        assertThat(refusalOf(() -> tables.get(0).listEntities().forEach(row -> {})))
                .contains(SHARD_LOST);
        tables.get(0).createEntity(new TableEntity("west", "unharmed"));
        tables.get(0).deleteEntity("west", "unharmed");

        cluster.replicas(shard).forEach(cluster::start);
        cluster.primary(shard);
        survive("Getting a lost shard back", () -> {});
        awaitHealth("ok");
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

    private void cutOffTheFirstServer() throws InterruptedException {
        int router = cluster.routers().get(0);
        cluster.pause(router);
        Thread.sleep(500); // Its leases run out.
        long start = System.nanoTime();
        assertThat(refusalOf(() -> tables.get(0).getEntity("seed", "one"))).contains("MongoDB");
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .as("one timeout, not two")
                .isLessThan(Duration.ofMillis(7900));
        awaitHealth("unavailable");
        assertThat(refusalOf(() -> tables.get(0).createEntity(new TableEntity("seed", "two"))))
                .contains("MongoDB");
        assertThat(refusalOf(() -> tables.get(0).listEntities().forEach(row -> {})))
                .contains("MongoDB");

        cluster.resume(router);
        awaitHealth("ok");
        tables.get(0).createEntity(new TableEntity("seed", "two"));
    }

    private void awaitHealth(String status) {
        LocalCluster.await(() -> command("health", "--json").out().contains('"' + status + '"'));
    }

    /** The time runs from the start of {@code cause} until each partition has had a transfer that began after its end. */
    private void survive(String fault, Runnable cause) {
        long start = System.nanoTime();
        cause.run();
        awaitTransfers();
        Duration outage = Duration.ofNanos(System.nanoTime() - start);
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

    /** The message of the 503 that the call gets. */
    private static String refusalOf(Runnable call) {
        HttpResponseException refusal = catchThrowableOfType(HttpResponseException.class, call::run);
        assertThat(refusal.getResponse().getStatusCode()).isEqualTo(503);
        return refusal.getMessage();
    }
}
