package io.tablerock.engine.query;

import java.util.List;

/**
 * How a query was served.
 *
 * @param ranges how many key ranges can hold its rows
 * @param skips whether a scan of those skips from one RowKey, or partition, to the next
 * @param indexes the properties whose indexes led to the rows; empty if the ranges were scanned
 * @param complete whether it ran to its last page. If not, the counts are of the pages that it did run to
 */
public record Explanation(
        Method method,
        int ranges,
        boolean skips,
        List<String> indexes,
        long rowsScanned,
        long rowsReturned,
        boolean complete) {
    public enum Method {
        /** The conditions on the keys, or on an indexed property, cannot hold. */
        NOTHING,
        POINTS,
        RANGES,
        INDEX,
        FULL_SCAN
    }
}
