package io.tablerock.engine.plan;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.protocol.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in a table the rows of a filter can be. They may be there among others, so each is still tested. Immutable.
 *
 * <p>The RowKeys of a named partition become exact ranges. Those of a run of partitions cannot, as nobody knows which
 * partitions exist; the run is one range, in which a scan {@linkplain #nextCandidate skips}.
 */
public final class KeyPlan {
    /** Each range copies its literals. Past this, a partition is one range to skip in. */
    private static final int RANGE_BYTES_MAX = 512 << 10;

    private static final int OVERHEAD_BYTES_PER_RANGE = 64;

    private final long tableId;
    private final Steps<Steps<Boolean>> keys;
    private final KeyRange bounds;
    private final List<KeyRange> ranges = new ArrayList<>();
    private boolean skips;
    private boolean onlyPoints = true;
    private long rangeBytes;

    /** Nothing outside {@code bounds} is in the plan. */
    public KeyPlan(long tableId, Filter filter, KeyRange bounds) {
        this.tableId = tableId;
        this.keys = new KeyPlanner().of(filter);
        this.bounds = bounds;
        for (int step = 0; step < keys.size(); step++) {
            addRanges(step, keys.value(step));
        }
    }

    /** Disjoint, and in key order. */
    public List<KeyRange> ranges() {
        return ranges;
    }

    /** Whether the ranges hold keys that the filter rules out. */
    public boolean skips() {
        return skips;
    }

    /** Whether each range is one entity. */
    public boolean isOnlyPoints() {
        return onlyPoints;
    }

    /** Whether the filter rules out any key at all. */
    public boolean narrows() {
        return keys.size() > 1 || !keys.value(0).equals(Steps.ALL);
    }

    /** Null if the filter allows this entity key. Otherwise a later key, before which it allows none. */
    public byte @Nullable [] nextCandidate(byte[] key, int length) {
        int separator = StoreKeys.partitionKeyEnd(key);
        int step = keys.stepOf(key, StoreKeys.PARTITION_KEY_START, separator);
        Steps<Boolean> rows = keys.value(step);
        if (rows.size() == 1) {
            return rows.value(0) ? null : StoreKeys.partitionBound(tableId, keys.end(step));
        }
        int rowStep = rows.stepOf(key, separator + 1, length);
        return rows.value(rowStep) ? null : StoreKeys.withRowKey(key, separator, rows.end(rowStep));
    }

    private void addRanges(int step, Steps<Boolean> rows) {
        int first = rows.value(0) ? 0 : 1;
        int last = rows.value(rows.size() - 1) ? rows.size() - 1 : rows.size() - 2;
        if (first > last) {
            return;
        }
        byte[] partition = keys.start(step);
        if (!keys.isSingle(step)) {
            skips |= rows.size() > 1;
            add(
                    StoreKeys.rowBound(tableId, partition, rows.start(first)),
                    StoreKeys.partitionBound(tableId, keys.end(step)),
                    false);
            return;
        }
        for (int row = first; row <= last; row += 2) {
            int through = rangeBytes < RANGE_BYTES_MAX ? row : last;
            skips |= through > row;
            add(
                    StoreKeys.rowBound(tableId, partition, rows.start(row)),
                    StoreKeys.rowBound(tableId, partition, rows.end(through)),
                    through == row && rows.isSingle(row));
            if (through > row) {
                return;
            }
        }
    }

    private void add(byte[] start, byte[] end, boolean isPoint) {
        rangeBytes += OVERHEAD_BYTES_PER_RANGE + start.length + end.length;
        KeyRange range = new KeyRange(start, end).from(bounds.start()).until(bounds.end());
        if (!range.isEmpty()) {
            ranges.add(range);
            onlyPoints &= isPoint;
        }
    }
}
