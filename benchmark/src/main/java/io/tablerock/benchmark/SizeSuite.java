package io.tablerock.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tablerock alone with one very large table, compared with itself on a small one. */
final class SizeSuite {
    private static final Receipts SMALL = new Receipts("receipts", 100_000);
    private static final Duration RECLAIM_TIME_MAX = Duration.ofMinutes(2);

    private final Bench bench;
    private final Driver driver;
    private final Receipts large;
    private final Report report;

    SizeSuite(Bench bench, long rows) {
        this.bench = bench;
        this.driver = bench.driver();
        this.large = new Receipts("receipts", rows);
        this.report = new Report(String.format(Locale.ROOT, "%,d rows", rows), "Measure", "Result", "Against", "Ratio");
    }

    void run() throws IOException, InterruptedException {
        List<Measurement> small;
        try (Peer peer = bench.tablerock()) {
            bench.startAndLoad(peer, SMALL);
            small = Workload.reads(SMALL).stream()
                    .map(workload -> bench.measure(peer, workload))
                    .toList();
        }
        try (Peer peer = bench.tablerock()) {
            peer.start(driver);
            load(peer);
            compareReads(peer, small, ", right after loading");
            single("Further wait for compaction", peer.awaitIdle().toSeconds() + " s");
            readBesideScans(peer);
            peer.stop();
            single("Restart after SIGTERM", peer.start(driver).toMillis() + " ms");
            compareReads(peer, small, ", after a restart");
            driver.run(peer, 4, large.load(large.rows(), Long.MAX_VALUE), bench.duration());
            peer.close();
            single(
                    "Restart after SIGKILL at the end of more loading",
                    peer.start(driver).toMillis() + " ms");
            driver.runToEnd(
                    peer, 1, Script.each(1000, i -> Calls.get(large.table(), large.randomKey(), Calls.MINIMAL)));
            delete(peer);
            single("Peak resident memory, over all of this", peer.peakResidentMegabytes() + " MB");
        }
    }

    private void load(Peer peer) {
        driver.send(peer, Calls.createTable(large.table()));
        long tenth = large.rows() / 10;
        List<Measurement> tenths = LongStream.range(0, 10)
                .mapToObj(i -> driver.runToEnd(peer, 4, large.load(i * tenth, (i + 1) * tenth)))
                .toList();
        report.row(
                "Last tenth of the load, batches of 100",
                tenths.get(9),
                tenths.get(0) + " for the first",
                Report.ratio(tenths.get(9), tenths.get(0)));
        double jsonBytes = large.rows()
                * IntStream.range(0, 10_000)
                        .map(i -> Receipts.key(i).entity(Receipts.properties()).length())
                        .average()
                        .orElseThrow();
        long diskBytes = peer.diskBytes();
        report.row(
                "Disk",
                megabytes((double) diskBytes),
                megabytes(jsonBytes) + " of JSON",
                Report.ratio((double) diskBytes, jsonBytes));
    }

    private void readBesideScans(Peer peer) {
        Supplier<Call> scan = () -> Calls.query(large.table(), "$filter=Items lt 0", Calls.MINIMAL, 0);
        CompletableFuture<Measurement> scans =
                driver.start(peer, 4, Script.forever(scan), bench.duration().multipliedBy(2));
        single("Point read beside 4 full scans", bench.measure(peer, Workload.pointRead(large)));
        scans.join();
    }

    private void compareReads(Peer peer, List<Measurement> small, String when) {
        for (int i = 0; i < small.size(); i++) {
            Workload workload = Workload.reads(large).get(i);
            Measurement measured = bench.measure(peer, workload);
            report.row(
                    workload.name() + when,
                    measured,
                    small.get(i) + " at 100,000 rows",
                    Report.ratio(measured, small.get(i)));
        }
    }

    private void delete(Peer peer) throws InterruptedException {
        long before = peer.diskBytes();
        single(
                "Deleting the table",
                driver.send(peer, Calls.deleteTable(large.table())).p50Micros() / 1000 + " ms");
        long start = System.nanoTime();
        while (peer.diskBytes() > before / 100 && System.nanoTime() - start < RECLAIM_TIME_MAX.toNanos()) {
            Thread.sleep(100);
        }
        single("Disk %d ms later".formatted((System.nanoTime() - start) / 1_000_000), megabytes((double)
                peer.diskBytes()));
    }

    private void single(String measure, Object result) {
        report.row(measure, result, "", "");
    }

    private static String megabytes(double bytes) {
        return String.format(Locale.ROOT, "%,.0f MB", bytes / (1 << 20));
    }
}
