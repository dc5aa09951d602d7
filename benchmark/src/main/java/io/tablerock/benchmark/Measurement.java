package io.tablerock.benchmark;

import java.util.Locale;
import org.HdrHistogram.Histogram;

/** How fast calls were answered. Latencies are in microseconds. */
record Measurement(double perSecond, long p50Micros, long p99Micros) {
    static Measurement of(Histogram latencyMicros, long elapsedNanos) {
        return new Measurement(
                latencyMicros.getTotalCount() * 1e9 / (double) elapsedNanos,
                latencyMicros.getValueAtPercentile(50),
                latencyMicros.getValueAtPercentile(99));
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,.0f/s (%.2f, %.2f)", perSecond, p50Micros / 1000.0, p99Micros / 1000.0);
    }
}
