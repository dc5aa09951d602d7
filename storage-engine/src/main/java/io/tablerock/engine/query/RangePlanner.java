package io.tablerock.engine.query;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.PropertyNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Turns the key conditions of a filter into the ranges to scan. The ranges hold every row that matches and may hold
 * others, so each row is still tested.
 *
 * <p>A filter is reduced to a union of boxes, each an interval of PartitionKeys by an interval of RowKeys. A condition on
 * any other property could hold anywhere.
 */
final class RangePlanner {
    /** An {@code and} of two unions multiplies their boxes. Past this many pairs the smaller union is widened to one. */
    private static final int PAIRS_MAX = 4096;
    /** Past this many pairs in one plan, both are. A wider range is slower, but never wrong. */
    private static final int PLAN_PAIRS_MAX = 32 * 1024;
    /** Each range copies its literals. A plan that would take more than this is widened to one range. */
    private static final int PLAN_BYTES_MAX = 2 << 20;

    private record Box(KeyInterval partitions, KeyInterval rows) {
        static final Box ALL = new Box(KeyInterval.ALL, KeyInterval.ALL);

        Box span(Box other) {
            return new Box(partitions.span(other.partitions), rows.span(other.rows));
        }

        int bytes() {
            return partitions.low().length + partitions.high().length + rows.low().length + rows.high().length;
        }

        KeyRange range(long tableId) {
            byte[] start = StoreKeys.rowBound(tableId, partitions.low(), rows.low());
            return new KeyRange(
                    start,
                    partitions.isSingle()
                            ? StoreKeys.rowBound(tableId, partitions.low(), rows.high())
                            : StoreKeys.partitionBound(tableId, partitions.high()));
        }
    }

    private int pairs;

    private RangePlanner() {}

    /** Disjoint ranges within {@code bounds}, in key order. */
    static List<KeyRange> plan(long tableId, Filter filter, KeyRange bounds) {
        List<KeyRange> ranges = new ArrayList<>();
        List<Box> boxes = new RangePlanner().boxes(filter, true);
        long bytes = 0;
        for (Box box : boxes) {
            bytes += box.bytes();
        }
        for (Box box : bytes <= PLAN_BYTES_MAX ? boxes : widened(boxes)) {
            ranges.add(box.range(tableId).from(bounds.start()).until(bounds.end()));
        }
        ranges.removeIf(KeyRange::isEmpty);
        ranges.sort((first, second) -> Arrays.compareUnsigned(first.start(), second.start()));
        List<KeyRange> merged = new ArrayList<>(ranges.size());
        for (KeyRange range : ranges) {
            int last = merged.size() - 1;
            if (last >= 0
                    && Arrays.compareUnsigned(range.start(), merged.get(last).end()) <= 0) {
                merged.set(
                        last,
                        new KeyRange(
                                merged.get(last).start(),
                                KeyInterval.max(range.end(), merged.get(last).end())));
            } else {
                merged.add(range);
            }
        }
        return merged;
    }

    /** Where the filter may come out as {@code wanted}. */
    private List<Box> boxes(Filter filter, boolean wanted) {
        if (filter instanceof Filter.Comparison comparison) {
            return boxes(comparison, wanted);
        }
        if (filter instanceof Filter.Not not) {
            return boxes(not.operand(), !wanted);
        }
        if (filter instanceof Filter.And and) {
            return wanted ? intersection(and.operands(), true) : union(and.operands(), false);
        }
        if (filter instanceof Filter.Or or) {
            return wanted ? union(or.operands(), true) : intersection(or.operands(), false);
        }
        return ((Filter.Constant) filter).value() == wanted ? List.of(Box.ALL) : List.of();
    }

    private static List<Box> boxes(Filter.Comparison comparison, boolean wanted) {
        boolean onPartition = comparison.property().equals(PropertyNames.PARTITION_KEY);
        if (!onPartition && !comparison.property().equals(PropertyNames.ROW_KEY)) {
            return List.of(Box.ALL);
        }
        List<Box> boxes = new ArrayList<>(2);
        for (KeyInterval keys :
                KeyInterval.where(comparison.operator(), comparison.literal().bytes(), wanted)) {
            boxes.add(onPartition ? new Box(keys, KeyInterval.ALL) : new Box(KeyInterval.ALL, keys));
        }
        return boxes;
    }

    private List<Box> union(List<Filter> operands, boolean wanted) {
        List<Box> union = new ArrayList<>();
        for (Filter operand : operands) {
            union.addAll(boxes(operand, wanted));
        }
        return union.contains(Box.ALL) ? List.of(Box.ALL) : union;
    }

    private List<Box> intersection(List<Filter> operands, boolean wanted) {
        List<Box> intersection = List.of(Box.ALL);
        for (Filter operand : operands) {
            List<Box> boxes = boxes(operand, wanted);
            intersection = intersection.size() >= boxes.size()
                    ? intersect(intersection, boxes)
                    : intersect(boxes, intersection);
        }
        return intersection;
    }

    private static List<Box> widened(List<Box> boxes) {
        return boxes.stream().reduce(Box::span).stream().toList();
    }

    private List<Box> intersect(List<Box> larger, List<Box> smaller) {
        boolean affordable = pairs < PLAN_PAIRS_MAX;
        List<Box> limits =
                affordable && (long) larger.size() * smaller.size() <= PAIRS_MAX ? smaller : widened(smaller);
        pairs += larger.size() * limits.size();
        List<Box> overlaps = new ArrayList<>();
        for (Box box : affordable ? larger : widened(larger)) {
            for (Box limit : limits) {
                Box overlap = new Box(box.partitions.intersect(limit.partitions), box.rows.intersect(limit.rows));
                if (!overlap.partitions.isEmpty() && !overlap.rows.isEmpty()) {
                    overlaps.add(overlap);
                }
            }
        }
        return overlaps;
    }
}
