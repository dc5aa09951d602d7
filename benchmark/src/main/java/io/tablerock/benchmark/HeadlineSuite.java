package io.tablerock.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The main kinds of work on 100,000 receipts, beside both Azurite and the yardstick; then start-up and idle memory. */
final class HeadlineSuite {
    private static final Receipts RECEIPTS = new Receipts("receipts", 100_000);
    private static final int STARTS = 7;

    private record Peers(Measurement azurite, Measurement yardstick) {}

    private final Bench bench;

    HeadlineSuite(Bench bench) {
        this.bench = bench;
    }

    void run() throws IOException, InterruptedException {
        List<Workload> workloads = Stream.concat(
                        Workload.reads(RECEIPTS).stream(), Stream.of(Workload.insert(), Workload.batchInsert()))
                .filter(workload -> bench.selects(workload.name()))
                .toList();
        if (!workloads.isEmpty()) {
            rates(workloads);
        }
        if (bench.selects("Start to first answer")) {
            footprints();
        }
    }

    private void rates(List<Workload> workloads) throws IOException, InterruptedException {
        Report report = new Report(
                "Main work: rate (p50, p99 in ms)",
                "Work",
                "Tablerock",
                "Azurite",
                "Yardstick",
                "To Azurite",
                "To yardstick");
        Map<String, Peers> peers = new HashMap<>();
        try (Peer tablerock = bench.tablerock();
                Peer azurite = bench.azurite();
                Peer yardstick = bench.yardstick()) {
            for (Peer peer : List.of(azurite, yardstick, tablerock)) {
                bench.startAndLoad(peer, RECEIPTS);
            }
            for (Workload workload : workloads) {
                Measurement ours = bench.measure(tablerock, workload);
                Peers theirs = new Peers(bench.measure(azurite, workload), bench.measure(yardstick, workload));
                peers.put(workload.name(), theirs);
                row(report, workload.name(), ours, theirs);
            }
            azurite.close();
            yardstick.close();
            tablerock.stop();
            tablerock.start(bench.driver());
            for (Workload workload : workloads) {
                row(
                        report,
                        workload.name() + ", after a restart",
                        bench.measure(tablerock, workload),
                        requireNonNull(peers.get(workload.name())));
            }
        }
        Peers inserts = peers.get(Workload.insert().name());
        if (inserts != null) {
            try (Peer inMemory = bench.tablerock("--in-memory")) {
                bench.startAndLoad(inMemory, RECEIPTS);
                row(
                        report,
                        Workload.insert().name() + ", `--in-memory`",
                        bench.measure(inMemory, Workload.insert()),
                        inserts);
            }
        }
    }

    private void footprints() throws IOException, InterruptedException {
        long[][] millis = new long[3][STARTS];
        long[] megabytes = new long[3];
        for (int round = 0; round < STARTS; round++) {
            List<Peer> peers = List.of(bench.tablerock(), bench.azurite(), bench.yardstick());
            for (int side = 0; side < peers.size(); side++) {
                try (Peer peer = peers.get(side)) {
                    millis[side][round] = peer.start(bench.driver()).toMillis();
                    if (round == 0) {
                        Thread.sleep(bench.duration().toMillis());
                        megabytes[side] = peer.residentMegabytes();
                    }
                }
            }
        }
        long[] medians = Stream.of(millis)
                .mapToLong(times -> LongStream.of(times).sorted().toArray()[STARTS / 2])
                .toArray();
        Report report = new Report("Footprint", "Measure", "Tablerock", "Azurite", "Yardstick", "To Azurite");
        row(report, "Start to first answer, median of " + STARTS, medians, " ms");
        row(report, "Memory when idle", megabytes, " MB");
    }

    private static void row(Report report, String name, long[] sides, String unit) {
        report.row(name, sides[0] + unit, sides[1] + unit, sides[2] + unit, Report.ratio((double) sides[0], (double)
                sides[1]));
    }

    private static void row(Report report, String name, Measurement ours, Peers theirs) {
        report.row(
                name,
                ours,
                theirs.azurite,
                theirs.yardstick,
                Report.ratio(ours, theirs.azurite),
                Report.ratio(ours, theirs.yardstick));
    }
}
