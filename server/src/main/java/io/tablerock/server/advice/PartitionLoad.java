package io.tablerock.server.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Finds the busiest partitions of one table in constant memory, by Misra and Gries's method: a few counters, all of which
 * are lowered by the least when there is one too many. A count is never too high, and is low by at most a ninth of the total.
 * Not thread-safe.
 */
final class PartitionLoad {
    private static final int COUNTERS_MAX = 8;
    private static final int AZURE_ENTITIES_PER_SECOND = 2000;

    /** With less traffic than this, its spread says little. */
    private static final int JUDGED_ENTITIES_MIN = 1000;

    private static final class Counter {
        long entities;
        long second;
        int inSecond;
        int peak;
    }

    private final Map<String, Counter> counters = new HashMap<>();
    private long total;

    void add(String partitionKey, int entities, long second) {
        total += entities;
        Counter counter = counters.computeIfAbsent(partitionKey, key -> new Counter());
        counter.entities += entities;
        counter.inSecond = entities + (counter.second == second ? counter.inSecond : 0);
        counter.second = second;
        counter.peak = Math.max(counter.peak, counter.inSecond);
        if (counters.size() > COUNTERS_MAX) {
            long least = Long.MAX_VALUE;
            for (Counter each : counters.values()) {
                least = Math.min(least, each.entities);
            }
            for (Iterator<Counter> all = counters.values().iterator(); all.hasNext(); ) {
                Counter each = all.next();
                each.entities -= least;
                if (each.entities == 0) {
                    all.remove();
                }
            }
        }
    }

    /** Those that took most of the table's traffic, or more in a second than Azure allows. */
    List<Finding> findings(String table) {
        List<Finding> findings = new ArrayList<>();
        counters.forEach((partitionKey, counter) -> {
            if (counter.peak > AZURE_ENTITIES_PER_SECOND
                    || (total >= JUDGED_ENTITIES_MIN && counter.entities > total / 2)) {
                findings.add(new Finding(
                        Finding.Kind.HOT_PARTITION,
                        table,
                        partitionKey,
                        counter.entities,
                        "This partition took " + 100 * counter.entities / total
                                + "% of the table's point reads and writes, and up to " + counter.peak
                                + " entities a second."));
            }
        });
        return findings;
    }
}
