package io.tablerock.benchmark;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every other kind of work, beside Azurite. */
final class WidthSuite {
    private static final Receipts RECEIPTS = new Receipts("receipts", 100_000);
    private static final String TABLE = RECEIPTS.table();

    private final Bench bench;
    private final Report report =
            new Report("Other work: rate (p50, p99 in ms)", "Work", "Tablerock", "Azurite", "To Azurite");

    WidthSuite(Bench bench) {
        this.bench = bench;
    }

    void run() throws IOException, InterruptedException, GeneralSecurityException {
        compare(
                "",
                bench.tablerock(),
                bench.azurite(),
                Stream.of(reads(), writes(), shapes(), ycsb())
                        .flatMap(List::stream)
                        .toList());
        compare(
                ", `--in-memory`",
                bench.tablerock("--in-memory"),
                bench.azurite("--inMemoryPersistence"),
                List.of(
                        Workload.pointRead(RECEIPTS),
                        Workload.inserting("Insert, 1 connection", 1, 50, Receipts::properties)));
        List<Peer> secure = bench.overHttps();
        compare(", HTTPS", secure.get(0), secure.get(1), List.of(Workload.pointRead(RECEIPTS), Workload.insert()));
    }

    private void compare(String suffix, Peer tablerock, Peer azurite, List<Workload> all)
            throws IOException, InterruptedException {
        List<Workload> workloads = all.stream()
                .filter(workload -> bench.selects(workload.name() + suffix))
                .toList();
        if (workloads.isEmpty()) {
            return;
        }
        try (tablerock;
                azurite) {
            bench.startAndLoad(azurite, RECEIPTS);
            bench.startAndLoad(tablerock, RECEIPTS);
            for (Workload workload : workloads) {
                Measurement ours = bench.measure(tablerock, workload);
                Measurement theirs = bench.measure(azurite, workload);
                report.row(workload.name() + suffix, ours, theirs, Report.ratio(ours, theirs));
            }
        }
    }

    private static List<Workload> reads() {
        String sas = Calls.readSas(TABLE);
        Supplier<Call> pointRead = () -> Calls.get(TABLE, RECEIPTS.randomKey(), Calls.MINIMAL);
        return List.of(
                Workload.repeating(
                        "Point read with a SAS", 32, () -> Calls.getWithSas(TABLE, RECEIPTS.randomKey(), sas)),
                Workload.repeating("Point read, 1 connection", 1, pointRead),
                Workload.repeating("Point read, 1,000 connections", 1000, pointRead),
                Workload.repeating(
                        "Page with `$select`", 4, () -> RECEIPTS.randomPage("&$select=Total,Cashier", Calls.MINIMAL)),
                Workload.repeating(
                        "Page, no metadata", 4, () -> RECEIPTS.randomPage("", Calls.MINIMAL.replace("minimal", "no"))),
                Workload.repeating(
                        "Page, full metadata",
                        4,
                        () -> RECEIPTS.randomPage("", Calls.MINIMAL.replace("minimal", "full"))));
    }

    private static List<Workload> writes() {
        return List.of(
                Workload.repeating("Insert or replace", 32, () -> replace(RECEIPTS.randomKey(), "")),
                Workload.repeating("Insert or merge", 32, () -> merge(RECEIPTS.randomKey())),
                new Workload(
                        "Replace with `If-Match`",
                        32,
                        0,
                        scratch -> connection -> etag -> replace(Receipts.key(connection), etag)),
                new Workload(
                        "Merge with `If-Match`",
                        32,
                        0,
                        scratch -> connection -> etag -> Calls.alone(
                                Calls.update("MERGE", TABLE, Receipts.key(connection), "\"Items\":1", etag))),
                Workload.inserting("Insert, 1 connection", 1, 50, Receipts::properties),
                new Workload(
                        "Delete",
                        32,
                        60_000,
                        scratch -> Script.each(
                                scratch.rows(), row -> Calls.alone(Calls.delete(scratch.table(), Receipts.key(row))))),
                new Workload(
                        "Mixed batch of 100",
                        4,
                        0,
                        scratch -> connection -> mixedBatches(scratch.table(), "p" + connection)),
                Workload.inserting("Insert into one hot partition", 32, 1, Receipts::properties),
                Workload.repeating("Merge into one hot entity", 32, () -> merge(Receipts.key(0))));
    }

    private static List<Workload> shapes() {
        String wide = IntStream.range(0, 250)
                .mapToObj(i -> "\"Field" + i + "\":" + i * 7919)
                .collect(Collectors.joining(","));
        Random random = new Random(1);
        String large = IntStream.range(0, 16)
                .mapToObj(i -> {
                    byte[] bytes = new byte[48_000];
                    random.nextBytes(bytes);
                    return "\"Part%d@odata.type\":\"Edm.Binary\",\"Part%d\":\"%s\""
                            .formatted(i, i, Base64.getEncoder().encodeToString(bytes));
                })
                .collect(Collectors.joining(","));
        return List.of(
                writeThenRead("Write and read a tiny entity", 32, "\"n\":1"),
                writeThenRead("Write and read 250 properties", 32, wide),
                writeThenRead("Write and read 1 MiB of JSON", 4, large));
    }

    private static List<Workload> ycsb() {
        AtomicLong inserted = new AtomicLong();
        return List.of(
                Workload.repeating("YCSB A: half reads, half updates", 32, () -> readOrUpdate(50)),
                Workload.repeating("YCSB B: 95% reads", 32, () -> readOrUpdate(95)),
                Workload.repeating(
                        "YCSB E: 95% short ranges, 5% inserts",
                        32,
                        () -> chance(95)
                                ? RECEIPTS.randomRange(
                                        ThreadLocalRandom.current().nextInt(1, 101), "", Calls.MINIMAL)
                                : Calls.alone(Calls.insert(
                                        TABLE, Key.of("new", inserted.getAndIncrement()), Receipts.properties()))));
    }

    private static Workload writeThenRead(String name, int connections, String properties) {
        return new Workload(name, connections, 0, scratch -> connection -> {
            AtomicLong step = new AtomicLong();
            return etag -> {
                long number = step.getAndIncrement();
                Key key = Key.of("p" + connection, number / 2 % 20);
                return number % 2 == 0
                        ? Calls.alone(Calls.update("PUT", scratch.table(), key, properties, ""))
                        : Calls.get(scratch.table(), key, Calls.MINIMAL);
            };
        });
    }

    /** Each batch inserts 25 rows, deletes the 25 that the one before inserted, and replaces and merges 25 each. */
    private static Script mixedBatches(String table, String partition) {
        AtomicLong batches = new AtomicLong();
        return etag -> {
            long first = 100 * batches.incrementAndGet();
            return Calls.batch(first == 100 ? 75 : 100, i -> switch (i / 25) {
                case 0 -> Calls.insert(table, Key.of(partition, first + i), Receipts.properties());
                case 1 -> Calls.update("PUT", table, Key.of(partition, i), Receipts.properties(), "");
                case 2 -> Calls.update("MERGE", table, Key.of(partition, i), "\"Items\":1", "");
                default -> Calls.delete(table, Key.of(partition, first - 100 + i % 25));
            });
        };
    }

    private static Call readOrUpdate(int readPercent) {
        return chance(readPercent)
                ? Calls.get(TABLE, RECEIPTS.popularKey(), Calls.MINIMAL)
                : merge(RECEIPTS.popularKey());
    }

    private static Call replace(Key key, String etag) {
        return Calls.alone(Calls.update("PUT", TABLE, key, Receipts.properties(), etag));
    }

    private static Call merge(Key key) {
        return Calls.alone(Calls.update(
                "MERGE", TABLE, key, "\"Items\":" + ThreadLocalRandom.current().nextInt(), ""));
    }

    private static boolean chance(int percent) {
        return ThreadLocalRandom.current().nextInt(100) < percent;
    }
}
