package io.tablerock.engine.plan;

import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.Operator;
import io.tablerock.protocol.model.PropertyNames;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How Azure serves a query, in the terms of Microsoft's design guide. It narrows the keys only by conditions that are
 * joined with {@code and}: an {@code or} of partitions scans the table, and an {@code or} of RowKeys their partition.
 */
public enum AzureAccess {
    POINT,
    RANGE,
    /** Of one partition, or of a run of them. */
    PARTITION_SCAN,
    TABLE_SCAN;

    private enum Bound {
        PARTITION,
        PARTITION_RANGE,
        ROW,
        ROW_RANGE
    }

    private static final FilterFold<Set<Bound>> BOUNDS = new FilterFold<>() {
        @Override
        public Set<Bound> comparison(Filter.Comparison comparison, boolean wanted) {
            boolean isEquality = comparison.operator() == Operator.EQ;
            boolean isNoBound =
                    comparison.operator().holds(1) && comparison.literal().bytes().length == 0;
            if (!wanted || comparison.operator() == Operator.NE || isNoBound) {
                return Set.of();
            }
            return switch (comparison.property()) {
                case PropertyNames.PARTITION_KEY -> Set.of(isEquality ? Bound.PARTITION : Bound.PARTITION_RANGE);
                case PropertyNames.ROW_KEY -> Set.of(isEquality ? Bound.ROW : Bound.ROW_RANGE);
                default -> Set.of();
            };
        }

        @Override
        public Set<Bound> constant(boolean value) {
            return Set.of();
        }

        @Override
        public Set<Bound> allOf(List<Set<Bound>> operands) {
            Set<Bound> all = EnumSet.noneOf(Bound.class);
            operands.forEach(all::addAll);
            return all;
        }

        @Override
        public Set<Bound> anyOf(List<Set<Bound>> operands) {
            return Set.of();
        }
    };

    public static AzureAccess of(Filter filter) {
        Set<Bound> bounds = BOUNDS.of(filter);
        if (!bounds.contains(Bound.PARTITION)) {
            return bounds.contains(Bound.PARTITION_RANGE) ? PARTITION_SCAN : TABLE_SCAN;
        }
        return bounds.contains(Bound.ROW) ? POINT : bounds.contains(Bound.ROW_RANGE) ? RANGE : PARTITION_SCAN;
    }

    /** As users see it: {@code table-scan}. */
    public String label() {
        return Labels.of(this);
    }
}
