package io.tablerock.server.monitor;

import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.tablerock.engine.TableEngine;
import io.tablerock.engine.store.StoreUsage;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.LongAdder;

/**
 * The server's figures in Prometheus's text format. Anyone may read them, so no label is a user's text. Only this class
 * uses the Prometheus library, which is therefore not loaded until the first scrape.
 */
final class MetricsPage {
    private static final String PREFIX = "tablerock_";
    private static final double NANOS_PER_SECOND = 1e9;

    private MetricsPage() {}

    static Response of(RequestTally tally, TableEngine engine, int connections, long logLinesLost) {
        StoreUsage store = engine.usage();
        MetricSnapshots metrics = MetricSnapshots.of(
                requests(tally),
                durations(tally),
                gauge("connections", "Open connections.", connections),
                counter(
                        "rows_scanned",
                        "Rows that queries for entities have read.",
                        engine.queries().rowsScanned()),
                counter(
                        "rows_returned",
                        "Rows that queries for entities have returned.",
                        engine.queries().rowsReturned()),
                counter("syncs", "Syncs of the log, each shared by a group of commits.", store.syncs()),
                counter(
                        "sync_seconds",
                        "Time spent writing and syncing the log.",
                        store.syncNanos() / NANOS_PER_SECOND),
                counter(
                        "stall_seconds",
                        "Time that writes waited for compaction.",
                        store.stalledNanos() / NANOS_PER_SECOND),
                counter("write_failures", "Times that writing stopped after an I/O error.", store.writeFailures()),
                gauge(
                        "writable",
                        "1 while all writes are accepted.",
                        engine.trouble().isEmpty() ? 1 : 0),
                gauge("queued_commits", "Commits that wait for the next sync.", store.queuedCommits()),
                gauge("open_snapshots", "Snapshots that queries and backups hold.", store.openViews()),
                gauge("stored_bytes", "The size of the data files, without the log.", store.storedBytes()),
                gauge("free_bytes", "Room left on the disk, or in the in-memory store.", store.freeBytes()),
                counter("access_log_lost_lines", "Lines that the access log could not take.", logLinesLost));

        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, metrics, EscapingScheme.UNDERSCORE_ESCAPING);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new Response(200)
                .header("Cache-Control", "no-store")
                .body(PrometheusTextFormatWriter.CONTENT_TYPE, new ByteWriter(text.size()).put(text.toByteArray()));
    }

    private static MetricSnapshot requests(RequestTally tally) {
        CounterSnapshot.Builder requests =
                CounterSnapshot.builder().name(PREFIX + "requests").help("Answered requests.");
        tally.byOperation()
                .forEach((operation, counts) ->
                        counts.byStatus.forEach((status, count) -> requests.dataPoint(CounterDataPointSnapshot.builder()
                                .labels(Labels.of("operation", operation, "status", status.toString()))
                                .value(count.doubleValue())
                                .build())));
        return requests.build();
    }

    private static MetricSnapshot durations(RequestTally tally) {
        HistogramSnapshot.Builder durations = HistogramSnapshot.builder()
                .name(PREFIX + "request_duration_seconds")
                .help("From the arrival of a request's headers until its answer is ready.");
        tally.byOperation()
                .forEach((operation, counts) -> durations.dataPoint(HistogramDataPointSnapshot.builder()
                        .labels(Labels.of("operation", operation))
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(
                                RequestTally.boundsInSeconds(),
                                counts.byDuration.stream()
                                        .mapToLong(LongAdder::sum)
                                        .toArray()))
                        .sum(counts.nanos.doubleValue() / NANOS_PER_SECOND)
                        .build()));
        return durations.build();
    }

    private static MetricSnapshot counter(String name, String help, Number value) {
        return CounterSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(CounterDataPointSnapshot.builder()
                        .value(value.doubleValue())
                        .build())
                .build();
    }

    private static MetricSnapshot gauge(String name, String help, Number value) {
        return GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .value(value.doubleValue())
                        .build())
                .build();
    }
}
