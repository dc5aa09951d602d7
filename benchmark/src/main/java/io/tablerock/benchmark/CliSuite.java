package io.tablerock.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times whole commands, from the start of their process to its end, beside the server's own rate of batch inserts. */
final class CliSuite {
    static final long ROWS = 1_000_000;

    private static final int SMALL_RUNS = 7;

    private final Bench bench;
    private final Receipts receipts;
    private final Report report;
    private double batchRowsPerSecond;

    CliSuite(Bench bench, long rows) {
        this.bench = bench;
        this.receipts = new Receipts("receipts", rows);
        this.report = new Report(
                String.format(Locale.ROOT, "The command line, %,d rows", rows), "Work", "Result", "To batch inserts");
    }

    void run() throws IOException, InterruptedException {
        try (Peer peer = bench.tablerock()) {
            peer.start(bench.driver());
            bench.run(peer, Workload.batchInsert());
            bench.driver().send(peer, Calls.createTable(receipts.table()));
            batchRowsPerSecond = Receipts.BATCH_ROWS
                    * bench.driver()
                            .runToEnd(peer, 4, receipts.load(0, receipts.rows()))
                            .perSecond();
            rate("Batches of 100 inserts, 4 connections", batchRowsPerSecond);

            time(peer, "export, JSON Lines", "export", receipts.table(), "sorted.jsonl");
            timeIfSelected(peer, "count", "count", receipts.table());
            if (bench.selects("backup and restore")) {
                time(peer, "backup", "backup", "saved");
                time(peer, "restore", "restore", "saved", "--replace", "--yes");
            }
            timeIfSelected(peer, "import, sorted JSON Lines", "import", "sorted", "sorted.jsonl");
            shuffle("sorted.jsonl", "shuffled.jsonl");
            timeIfSelected(peer, "import, shuffled JSON Lines", "import", "shuffled", "shuffled.jsonl");
            if (bench.selects("export and import, CSV")) {
                time(peer, "export, CSV", "export", receipts.table(), "sorted.csv");
                time(peer, "import, CSV", "import", "typed", "sorted.csv");
            }
            timeIfSelected(
                    peer,
                    "copy, within one server",
                    "copy",
                    "--from",
                    peer.connectionString(),
                    "--to",
                    peer.connectionString(),
                    "--table",
                    receipts.table(),
                    "--to-table",
                    "copied");

            Key key = receipts.randomKey();
            timeSmall(peer, "entity", "get", receipts.table(), key.partition(), key.row());
            timeSmall(peer, "table", "list", "--json");
        }
    }

    private void shuffle(String from, String to) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(bench.scratch().resolve(from)));
        Collections.shuffle(lines, new Random(1));
        Files.write(bench.scratch().resolve(to), lines);
    }

    private void timeIfSelected(Peer peer, String work, String... arguments) throws IOException, InterruptedException {
        if (bench.selects(work)) {
            time(peer, work, arguments);
        }
    }

    private void time(Peer peer, String work, String... arguments) throws IOException, InterruptedException {
        peer.awaitIdle();
        long start = System.nanoTime();
        String result = bench.command(
                peer, Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
        double seconds = (System.nanoTime() - start) / 1e9;
        if (!Pattern.compile("\"(exported|count|entities|written)\":" + receipts.rows() + "\\b")
                .matcher(result)
                .find()) {
            throw new IOException(work + " did not cover every row: " + result);
        }
        rate(work, receipts.rows() / seconds);
    }

    private void timeSmall(Peer peer, String... arguments) throws IOException, InterruptedException {
        if (!bench.selects(arguments[0] + " " + arguments[1])) {
            return;
        }
        peer.awaitIdle();
        long[] millis = new long[SMALL_RUNS];
        for (int run = 0; run < SMALL_RUNS; run++) {
            long start = System.nanoTime();
            bench.command(peer, arguments);
            millis[run] = (System.nanoTime() - start) / 1_000_000;
        }
        Arrays.sort(millis);
        report.row(arguments[0] + " " + arguments[1] + ", median of " + SMALL_RUNS, millis[SMALL_RUNS / 2] + " ms", "");
    }

    private void rate(String work, double rowsPerSecond) {
        report.row(
                work,
                String.format(Locale.ROOT, "%,.0f rows/s", rowsPerSecond),
                Report.ratio(rowsPerSecond, batchRowsPerSecond));
    }
}
