package io.tablerock.server.admin;

import io.tablerock.engine.plan.AzureAccess;
import io.tablerock.engine.plan.Labels;
import io.tablerock.engine.query.Explanation;
import java.time.Duration;
import java.util.List;

/**
 * The answer of {@code explain}.
 *
 * @param method {@code nothing}, {@code points}, {@code ranges}, {@code index} or {@code full-scan}
 * @param plan the same, in words
 * @param complete whether the query ran to its last page
 * @param azure what the query is on Azure
 */
public record QueryReport(
        String method,
        String plan,
        int ranges,
        List<String> indexes,
        long rowsScanned,
        long rowsReturned,
        boolean complete,
        double millis,
        String azure) {
    static QueryReport of(Explanation explanation, AzureAccess azure, Duration took) {
        return new QueryReport(
                Labels.of(explanation.method()),
                inWords(explanation),
                explanation.ranges(),
                explanation.indexes(),
                explanation.rowsScanned(),
                explanation.rowsReturned(),
                explanation.complete(),
                Math.round(took.toNanos() / 1e4) / 100.0,
                azure.label());
    }

    private static String inWords(Explanation explanation) {
        int ranges = explanation.ranges();
        return switch (explanation.method()) {
            case NOTHING -> "read nothing, since no row can match";
            case POINTS -> "seek " + ranges + (ranges == 1 ? " key" : " keys");
            case RANGES ->
                "scan " + ranges + (ranges == 1 ? " key range" : " key ranges")
                        + (explanation.skips() ? ", skipping to the wanted RowKeys in each partition" : "");
            case INDEX ->
                "look up the " + (explanation.indexes().size() == 1 ? "index" : "indexes") + " on "
                        + String.join(", ", explanation.indexes());
            case FULL_SCAN -> "scan the whole table";
        };
    }
}
