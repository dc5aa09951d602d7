package io.tablerock.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Whether what has been deleted slows what remains: many tables come and gone, and a partition used as a queue. */
final class ChurnSuite {
    private static final Receipts RECEIPTS = new Receipts("receipts", 100_000);
    private static final int TABLES = 10_000;
    private static final int QUEUED_ROWS = 1_000_000;
    private static final String QUEUE = "queue";

    private final Bench bench;
    private final Report report =
            new Report("After deletions: rate (p50, p99 in ms)", "Work", "Before", "After", "Ratio");
    /** The row at the head of the queue, which is empty between runs. */
    private long head;

    ChurnSuite(Bench bench) {
        this.bench = bench;
    }

    void run() throws IOException, InterruptedException {
        try (Peer peer = bench.tablerock()) {
            bench.startAndLoad(peer, RECEIPTS);
            List<Workload> workloads = new ArrayList<>(Workload.reads(RECEIPTS));
            workloads.add(Workload.repeating("List tables, 4 connections", 4, Calls::listTables));
            workloads.add(Workload.insert());
            workloads.add(Workload.batchInsert());
            compare(peer, workloads, "10,000 tables", () -> {
                List<Measurement> tenths = IntStream.range(0, 10)
                        .mapToObj(tenth -> bench.driver()
                                .runToEnd(
                                        peer,
                                        8,
                                        connection -> tableLives("gone" + tenth + "n" + connection + "n", TABLES / 80)))
                        .toList();
                report.row(
                        "Create, fill and delete a table: the first and last thousand",
                        tenths.get(0),
                        tenths.get(9),
                        Report.ratio(tenths.get(9), tenths.get(0)));
            });
        }
        try (Peer peer = bench.tablerock()) {
            peer.start(bench.driver());
            bench.driver().send(peer, Calls.createTable(QUEUE));
            Workload cycle =
                    new Workload("Append, read the head, delete it", 1, 0, scratch -> connection -> queue(1, 2000));
            compare(
                    peer,
                    List.of(cycle),
                    "a million rows",
                    () -> bench.driver()
                            .runToEnd(
                                    peer,
                                    1,
                                    connection -> queue(Receipts.BATCH_ROWS, QUEUED_ROWS / Receipts.BATCH_ROWS)));
        }
    }

    private void compare(Peer peer, List<Workload> workloads, String churn, Runnable doChurn) {
        workloads.forEach(workload -> bench.run(peer, workload)); // Or the second figure would be the warmer.
        List<Measurement> before = workloads.stream()
                .map(workload -> bench.measure(peer, workload))
                .toList();
        doChurn.run();
        for (int i = 0; i < workloads.size(); i++) {
            Measurement after = bench.measure(peer, workloads.get(i));
            report.row(
                    workloads.get(i).name() + ", after " + churn,
                    before.get(i),
                    after,
                    Report.ratio(after, before.get(i)));
        }
    }

    private static Script tableLives(String prefix, int tables) {
        return Script.each(3L * tables, step -> {
                    String table = prefix + step / 3;
                    return step % 3 == 0
                            ? Calls.createTable(table)
                            : step % 3 == 1
                                    ? Calls.batch(10, i -> Calls.insert(table, Receipts.key(i), Receipts.properties()))
                                    : Calls.deleteTable(table);
                })
                .apply(0);
    }

    /** A run that is cut off in mid-cycle leaves rows at the head, which the next run's upserts write over. */
    private Script queue(int rowsAtOnce, int cycles) {
        return Script.each(3L * cycles, step -> {
                    long first = head;
                    if (step % 3 == 0) {
                        return Calls.batch(
                                rowsAtOnce,
                                i -> Calls.update("PUT", QUEUE, Key.of("jobs", first + i), Receipts.properties(), ""));
                    }
                    if (step % 3 == 1) {
                        return Calls.query(
                                QUEUE, "$filter=PartitionKey eq 'jobs'&$top=" + rowsAtOnce, Calls.MINIMAL, rowsAtOnce);
                    }
                    head += rowsAtOnce;
                    return Calls.batch(rowsAtOnce, i -> Calls.delete(QUEUE, Key.of("jobs", first + i)));
                })
                .apply(0);
    }
}
