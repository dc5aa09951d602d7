package io.tablerock.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Queries that Azure scans for: filters on other properties, sets of keys, and lookups through an index. */
final class QueriesSuite {
    static final int LARGE_ROWS = 10_000_000;

    private static final int SMALL_ROWS = 100_000;
    private static final int CUSTOMER_ROWS = 20;

    /** Each has a test that no receipt passes, and reads as far into a row as its last property. */
    private static final List<String> FRUITLESS_FILTERS = List.of(
            "Items lt 0",
            "Cashier eq 'Chen Wei' and Total gt 10000.5",
            "Digest eq 'abc' or Sold lt datetime'2001-01-01T00:00:00Z' or Card lt 0L");

    private final Bench bench;
    private final Driver driver;
    private final long largeRows;

    QueriesSuite(Bench bench, long largeRows) {
        this.bench = bench;
        this.driver = bench.driver();
        this.largeRows = largeRows;
    }

    void run() throws IOException, InterruptedException {
        Receipts small = new Receipts("receipts", SMALL_ROWS);
        if (bench.selects("Small table")) {
            try (Peer peer = bench.tablerock();
                    Peer azurite = bench.azurite()) {
                load(azurite, small);
                load(peer, small);
                scans(peer, small, Optional.of(azurite));
                keySets(peer, azurite, small);
            }
        }
        if (bench.selects("Large table")) {
            Receipts large = new Receipts("receipts", largeRows);
            try (Peer peer = bench.tablerock()) {
                load(peer, large);
                scans(peer, large, Optional.empty());
                index(peer, large);
            }
        }
    }

    private void load(Peer peer, Receipts receipts) throws IOException, InterruptedException {
        peer.start(driver);
        driver.send(peer, Calls.createTable(receipts.table()));
        driver.runToEnd(
                peer, 4, receipts.load(0, receipts.rows(), row -> withCustomer("c" + row % customers(receipts))));
        peer.awaitIdle();
    }

    private void scans(Peer peer, Receipts receipts, Optional<Peer> azurite) throws IOException, InterruptedException {
        peer.stop();
        double bare =
                BareScan.rowsPerSecond(peer.folder().resolve("tablerock-data"), receipts.rows(), bench.duration());
        peer.start(driver);
        peer.awaitIdle();
        Report report = new Report(
                String.format(Locale.ROOT, "Scans of %,d rows, in million rows a second", receipts.rows()),
                "Filter",
                "Tablerock",
                "Bare iterator",
                "Azurite",
                "To bare",
                "To Azurite");
        for (String filter : FRUITLESS_FILTERS) {
            ToDoubleFunction<Peer> rate = side -> receipts.rows()
                    * Repeated.perSecond(bench.duration(), () -> WholeQuery.run(side, receipts.table(), filter, 0));
            double ours = rate.applyAsDouble(peer);
            Optional<Double> theirs = azurite.map(rate::applyAsDouble);
            report.row(
                    "`" + filter + "`",
                    millions(ours),
                    millions(bare),
                    theirs.map(QueriesSuite::millions).orElse(""),
                    Report.ratio(ours, bare),
                    theirs.map(other -> Report.ratio(ours, other)).orElse(""));
        }
    }

    private void keySets(Peer peer, Peer azurite, Receipts receipts) {
        Supplier<Call> pairs = () -> Calls.query(
                receipts.table(),
                "$filter="
                        + Stream.generate(receipts::randomKey)
                                .distinct()
                                .limit(100)
                                .map(key ->
                                        "(PartitionKey eq '" + key.partition() + "' and RowKey eq '" + key.row() + "')")
                                .collect(Collectors.joining(" or ")),
                Calls.MINIMAL,
                100);
        Supplier<Call> rowKey = () -> Calls.query(
                receipts.table(),
                "$filter=RowKey eq '" + receipts.randomKey().row() + "'",
                Calls.MINIMAL,
                SMALL_ROWS / Receipts.PARTITION_ROWS);
        Report report = new Report("Sets of keys: rate (p50, p99 in ms)", "Work", "Tablerock", "Azurite", "To Azurite");
        for (Workload workload : List.of(
                Workload.repeating("100 key pairs joined by `or`, 4 connections", 4, pairs),
                Workload.repeating("One RowKey in all 50 partitions, 4 connections", 4, rowKey))) {
            Measurement ours = bench.measure(peer, workload);
            Measurement theirs = bench.measure(azurite, workload);
            report.row(workload.name(), ours, theirs, Report.ratio(ours, theirs));
        }
    }

    private void index(Peer peer, Receipts receipts) throws IOException, InterruptedException {
        Report report = new Report(
                String.format(Locale.ROOT, "An index on %,d rows: rate (p50, p99 in ms)", receipts.rows()),
                "Work",
                "With the index",
                "Against",
                "Ratio");
        AtomicLong nextRow = new AtomicLong(receipts.rows());
        // Lone inserts take every hundredth row, so that the batches after them still fall within partitions.
        List<Workload> writes = List.of(
                Workload.repeating(
                        "Insert, 32 connections",
                        32,
                        () -> Calls.alone(insert(receipts, nextRow.getAndAdd(Receipts.BATCH_ROWS)))),
                Workload.repeating(
                        "Batch of 100 inserts, 4 connections",
                        4,
                        () -> Calls.batch(Receipts.BATCH_ROWS, i -> insert(receipts, nextRow.getAndIncrement()))));
        List<Measurement> plain = measureSettled(peer, writes);
        long start = System.nanoTime();
        bench.command(peer, "index", "create", receipts.table(), "Customer");
        report.row("Building it", Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s", "", "");
        for (int connections : List.of(1, 32)) {
            String name = "Lookup of 20 rows, " + (connections == 1 ? "1 connection" : connections + " connections");
            List<Measurement> reads = measureSettled(
                    peer,
                    List.of(
                            Workload.repeating(
                                    name,
                                    connections,
                                    () -> Calls.query(
                                            receipts.table(),
                                            "$filter=Customer eq 'c"
                                                    + ThreadLocalRandom.current()
                                                            .nextLong(customers(receipts)) + "'",
                                            Calls.MINIMAL,
                                            CUSTOMER_ROWS)),
                            Workload.repeating(
                                    name, connections, () -> receipts.randomRange(CUSTOMER_ROWS, "", Calls.MINIMAL))));
            report.row(
                    name,
                    reads.get(0),
                    reads.get(1) + " for a 20-row range",
                    Report.ratio(reads.get(1), reads.get(0)) + " the cost");
        }
        List<Measurement> indexed = measureSettled(peer, writes);
        for (int i = 0; i < writes.size(); i++) {
            report.row(
                    writes.get(i).name(),
                    indexed.get(i),
                    plain.get(i) + " without",
                    Report.ratio(indexed.get(i), plain.get(i)));
        }
    }

    /** Each once the compactions that went before it are over. */
    private List<Measurement> measureSettled(Peer peer, List<Workload> workloads) throws InterruptedException {
        List<Measurement> measurements = new ArrayList<>();
        for (Workload workload : workloads) {
            peer.awaitIdle();
            measurements.add(bench.measure(peer, workload));
        }
        return measurements;
    }

    /** Its customer sorts among the loaded ones, and is none of them. */
    private static Calls.Write insert(Receipts receipts, long row) {
        return Calls.insert(
                receipts.table(),
                Receipts.key(row),
                withCustomer("c" + ThreadLocalRandom.current().nextLong(customers(receipts)) + "+"));
    }

    /** The receipts of one customer lie far apart, each in a block of its own. */
    private static long customers(Receipts receipts) {
        return receipts.rows() / CUSTOMER_ROWS;
    }

    private static String withCustomer(String customer) {
        return Receipts.properties() + ",\"Customer\":\"" + customer + "\"";
    }

    private static String millions(double rate) {
        return String.format(Locale.ROOT, "%.1f", rate / 1e6);
    }
}
