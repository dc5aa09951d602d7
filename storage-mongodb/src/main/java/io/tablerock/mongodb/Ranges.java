package io.tablerock.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.DeleteOptions;
import io.tablerock.engine.store.KeyRange;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Measures and deletes whole ranges, in steps that are short however large those are. Blocks. */
final class Ranges {
    /** A range of up to this many rows is measured. A larger one is judged by its share of a sample of this size. */
    private static final int MEASURED_ROWS_MAX = 2000;

    /** A shard reads each row whole to measure it, so this many show how many more fit in {@link #MEASURED_BYTES}. */
    private static final int PROBED_ROWS = 32;

    private static final long MEASURED_BYTES = 64 << 20;
    private static final int OVERHEAD_BYTES_PER_ROW = 64;

    /** Names no large value, so that the shards send none to the router. */
    private static final Document ROW_BYTES = new Document(
            "$add",
            List.of(
                    OVERHEAD_BYTES_PER_ROW,
                    sizeOf(Layout.KEY),
                    sizeOf(Layout.GROUP),
                    new Document("$ifNull", List.of("$" + Layout.LARGE_SIZE, sizeOf(Layout.SMALL_VALUE)))));

    private static final Duration PURGE_STEP_TIME_MAX = Duration.ofMinutes(1);
    private static final Bson TOTALS =
            Aggregates.group(null, Accumulators.sum("rows", 1), Accumulators.sum("bytes", ROW_BYTES));

    private record Totals(long rows, long bytes) {}

    private final Cluster cluster;
    private final Finder finder;

    Ranges(Cluster cluster) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
    }

    long approximateBytes(KeyRange range) {
        Bson within = Aggregates.match(Layout.within(range));
        Totals probe = totals(Layout.KEY_ORDER, within, Aggregates.limit(PROBED_ROWS), TOTALS);
        if (probe.rows < PROBED_ROWS) {
            return probe.bytes;
        }
        int rowsMax =
                (int) Math.max(PROBED_ROWS, Math.min(MEASURED_ROWS_MAX, MEASURED_BYTES * probe.rows / probe.bytes));
        Totals front = totals(Layout.KEY_ORDER, within, Aggregates.limit(rowsMax), TOTALS);
        if (front.rows < rowsMax) {
            return front.bytes;
        }
        Document all = cluster.statistics();
        long allRows = all.<Number>get("objects", 0).longValue();
        // MongoDB reads a whole collection to sample more than a twentieth of it.
        int sampled = (int) Math.max(1, Math.min(rowsMax, allRows / 25));
        long estimate = totals(null, Aggregates.sample(sampled), within, TOTALS).bytes * allRows / sampled;
        return Math.max(
                front.bytes, Math.min(estimate, all.<Number>get("dataSize", 0).longValue()));
    }

    /** Each step looks again from the start, since a deletion can miss rows whose chunk is being moved. */
    void purge(KeyRange range) {
        MongoCollection<BsonDocument> rows =
                cluster.rows.withTimeout(PURGE_STEP_TIME_MAX.toSeconds(), TimeUnit.SECONDS);
        KeyRange rest = range;
        while (true) {
            List<Stored> front = finder.first(rest, Finder.Fields.KEY, Finder.ROWS_MAX, Cluster.LINEARIZABLE)
                    .rows();
            if (front.isEmpty()) {
                return;
            }
            rest = rest.from(front.get(0).key());
            BsonDocument step = Layout.within(
                    rest.until(KeyRange.successor(front.get(front.size() - 1).key())));
            cluster.call(() -> rows.deleteMany(step, new DeleteOptions().hint(Layout.KEY_ORDER)));
        }
    }

    private static Document sizeOf(String field) {
        return new Document("$binarySize", "$" + field);
    }

    private Totals totals(@Nullable Bson hint, Bson... pipeline) {
        BsonDocument sums = cluster.call(
                () -> cluster.rows.aggregate(List.of(pipeline)).hint(hint).first());
        return sums == null
                ? new Totals(0, 0)
                : new Totals(
                        sums.getNumber("rows").longValue(),
                        sums.getNumber("bytes").longValue());
    }
}
