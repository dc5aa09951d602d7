package io.tablerock.benchmark;

import java.time.Duration;

/** Times one blocking job at a time. */
final class Repeated {
    private Repeated() {}

    /** Repeats it for {@code duration} to warm up, and for as long again for the record; each at least once. */
    static double perSecond(Duration duration, Runnable job) {
        once(duration, job);
        return once(duration, job);
    }

    private static double once(Duration duration, Runnable job) {
        long start = System.nanoTime();
        int runs = 0;
        do {
            job.run();
            runs++;
        } while (System.nanoTime() - start < duration.toNanos());
        return runs * 1e9 / (double) (System.nanoTime() - start);
    }
}
