package io.tablerock.benchmark;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A test suite's life through the Java SDK: a cold server, then create a table, write, query and delete, 2,000 times. */
final class SdkSuite {
    private static final int TESTS = 2000;

    private final Bench bench;

    SdkSuite(Bench bench) {
        this.bench = bench;
    }

    void run() throws IOException, InterruptedException {
        // A warm server that answers from a can shows what the SDK itself takes. The earlier passes warm the SDK up.
        double client = Double.MAX_VALUE;
        try (Peer canned = bench.yardstick(Yardstick.CANNED)) {
            canned.start(bench.driver());
            for (int pass = 0; pass < 5; pass++) {
                client = Math.min(client, secondsOfTests(canned));
            }
        }
        double azurite = secondsOfLife(bench.azurite());
        Report report = new Report(
                "2,000 tests through the Java SDK, which itself takes " + seconds(client),
                "Server",
                "In all",
                "Net of the client",
                "Times as fast as Azurite, net");
        report.row("Azurite", seconds(azurite), seconds(azurite - client), "");
        for (boolean inMemory : List.of(false, true)) {
            double ours = secondsOfLife(inMemory ? bench.tablerock("--in-memory") : bench.tablerock());
            report.row(
                    inMemory ? "Tablerock, `--in-memory`" : "Tablerock",
                    seconds(ours),
                    seconds(ours - client),
                    Report.ratio(azurite - client, ours - client));
        }
    }

    private double secondsOfLife(Peer peer) throws IOException, InterruptedException {
        try (peer) {
            return peer.start(bench.driver()).toNanos() / 1e9 + secondsOfTests(peer);
        }
    }

    private static double secondsOfTests(Peer peer) {
        String endpoint = "http://127.0.0.1:" + peer.port() + "/" + Calls.ACCOUNT;
        TableServiceClient service = new TableServiceClientBuilder()
                .connectionString("DefaultEndpointsProtocol=http;AccountName=" + Calls.ACCOUNT + ";AccountKey="
                        + Calls.KEY + ";TableEndpoint=" + endpoint)
                .buildClient();
        long start = System.nanoTime();
        for (int test = 0; test < TESTS; test++) {
            TableClient table = service.createTable("test" + test);
            table.createEntity(new TableEntity("p", "r").addProperty("n", 1));
            if (table.listEntities(new ListEntitiesOptions().setFilter("PartitionKey eq 'p'"), null, null).stream()
                            .count()
                    != 1) {
                throw new Call.WrongAnswer(peer + " did not find the entity of test " + test);
            }
            table.deleteTable();
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f s", seconds);
    }
}
