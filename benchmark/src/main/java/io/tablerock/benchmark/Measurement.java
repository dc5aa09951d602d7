package io.tablerock.benchmark;

import java.util.Locale;

/** How fast calls were answered. Latencies are in microseconds. */
record Measurement(double perSecond, long p50Micros, long p99Micros) {
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,.0f/s (%.2f, %.2f)", perSecond, p50Micros / 1000.0, p99Micros / 1000.0);
    }
}
