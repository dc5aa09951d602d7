package io.tablerock.benchmark;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** The main kinds of work on a MongoDB cluster, beside the bare driver. */
final class ClusterSuite {
    private static final Receipts RECEIPTS = new Receipts("receipts", 40_000);

    /** At a cluster's rates, both sides' compilers take a while. After that its checkpoints make single rounds noisy. */
    private static final int WARM_UP_ROUNDS = 2;

    private static final int ROUNDS = 5;

    private record Round(Measurement ours, Measurement theirs) {}

    private final Bench bench;
    private final String routers;

    ClusterSuite(Bench bench, String routers) {
        if (!routers.matches("mongodb[^?]*/")) {
            throw new IllegalArgumentException("the cluster suite needs --store mongodb://HOST:PORT/");
        }
        this.bench = bench;
        this.routers = routers;
    }

    void run() throws IOException, InterruptedException {
        String name = "benchmark" + UUID.randomUUID();
        Report report = new Report("On a cluster: rate (p50, p99 in ms)", "Work", "Tablerock", "Bare driver", "Ratio");
        try (BareMongo bare = new BareMongo(routers, name, RECEIPTS);
                Peer tablerock = bench.tablerock("--store", routers + name);
                Peer relaxed = bench.tablerock("--store", routers + name + "?readConcernLevel=majority")) {
            bench.startAndLoad(tablerock, RECEIPTS);
            List<Workload> reads = Workload.reads(RECEIPTS);
            compare(report, "", tablerock, reads.get(0), () -> bare.get(true));
            compare(report, "", tablerock, reads.get(1), () -> bare.range(20));
            compare(report, "", tablerock, reads.get(2), () -> bare.range(1000));
            relaxed.start(bench.driver());
            compare(report, ", `majority`", relaxed, reads.get(0), () -> bare.get(false));
            relaxed.stop();
            compare(report, "", tablerock, Workload.insert(), bare::insert);
            compare(report, "", tablerock, Workload.batchInsert(), bare::insertBatch);
        }
    }

    /** Keeps each scratch table, as reclaiming it would run into the next measurement. */
    private void compare(Report report, String variant, Peer peer, Workload workload, Runnable bareCall) {
        if (!bench.selects(workload.name() + variant)) {
            return;
        }
        Supplier<Measurement> served = () -> {
            Receipts scratch = new Receipts("scratch" + System.nanoTime(), 0);
            bench.load(peer, scratch);
            return bench.driver()
                    .run(peer, workload.connections(), workload.scripts().apply(scratch), bench.duration());
        };
        List<Round> rounds = Stream.generate(() -> new Round(served.get(), repeat(bareCall, workload.connections())))
                .limit(WARM_UP_ROUNDS + ROUNDS)
                .toList();
        Round median = rounds.subList(WARM_UP_ROUNDS, rounds.size()).stream()
                .sorted(Comparator.comparingDouble(round -> round.ours.perSecond() / round.theirs.perSecond()))
                .toList()
                .get(ROUNDS / 2);
        report.row(workload.name() + variant, median.ours, median.theirs, Report.ratio(median.ours, median.theirs));
    }

    private Measurement repeat(Runnable call, int threads) {
        Histogram latencies = new ConcurrentHistogram(3);
        long start = System.nanoTime();
        long end = start + bench.duration().toNanos();
        Runnable loop = () -> {
            for (long sent = System.nanoTime(); sent < end; sent = System.nanoTime()) {
                call.run();
                latencies.recordValue((System.nanoTime() - sent) / 1000);
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(loop, task -> new Thread(task).start()))
                .limit(threads)
                .toList()
                .forEach(CompletableFuture::join);
        return Measurement.of(latencies, System.nanoTime() - start);
    }
}
