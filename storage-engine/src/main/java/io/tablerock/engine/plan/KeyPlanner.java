package io.tablerock.engine.plan;

import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.filter.Operator;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyNames;
import java.util.Arrays;
import java.util.List;

/**
 * Reduces a filter to the keys that its rows can have: for each run of PartitionKeys, a set of RowKeys. That is exact
 * for any mix of conditions on the keys. A condition on another property could hold anywhere.
 */
final class KeyPlanner implements FilterFold<Steps<Steps<Boolean>>> {
    private static final Steps<Steps<Boolean>> EVERYWHERE = Steps.constant(Steps.ALL);
    private static final Steps<Steps<Boolean>> NOWHERE = Steps.constant(Steps.NONE);

    /**
     * Many sets of RowKeys, each combined with many others, can take quadratic time and space. Past this many steps a
     * set is widened instead, which is slower to scan but never wrong.
     */
    private static final int ROW_STEPS_MAX = 200_000;

    /** A literal that is longer than this equals no key, and its beginning settles how it compares with any. */
    private static final int KEY_BYTES_MAX = 3 * Limits.KEY_LENGTH_MAX;

    private int rowSteps;

    @Override
    public Steps<Steps<Boolean>> comparison(Filter.Comparison comparison, boolean wanted) {
        return switch (comparison.property()) {
            case PropertyNames.PARTITION_KEY -> where(comparison, wanted, Steps.ALL, Steps.NONE);
            case PropertyNames.ROW_KEY -> Steps.constant(where(comparison, wanted, true, false));
            default -> EVERYWHERE;
        };
    }

    @Override
    public Steps<Steps<Boolean>> constant(boolean value) {
        return value ? EVERYWHERE : NOWHERE;
    }

    @Override
    public Steps<Steps<Boolean>> allOf(List<Steps<Steps<Boolean>>> operands) {
        return Steps.combine(operands, (first, second) -> rows(first, second, false));
    }

    @Override
    public Steps<Steps<Boolean>> anyOf(List<Steps<Steps<Boolean>>> operands) {
        return Steps.combine(operands, (first, second) -> rows(first, second, true));
    }

    /** The union of two sets of RowKeys, or else their intersection. */
    private Steps<Boolean> rows(Steps<Boolean> first, Steps<Boolean> second, boolean union) {
        if (first.size() == 1 || second.size() == 1) {
            Steps<Boolean> constant = first.size() == 1 ? first : second;
            return constant.value(0) == union ? constant : first.size() == 1 ? second : first;
        }
        if (rowSteps > ROW_STEPS_MAX) {
            return union ? Steps.ALL : first;
        }
        rowSteps += first.size() + second.size();
        return first.with(second, union ? Boolean::logicalOr : Boolean::logicalAnd);
    }

    private static <T> Steps<T> where(Filter.Comparison comparison, boolean wanted, T yes, T no) {
        // No key holds a zero byte, so none lies between `a\0b` and `a\1`.
        byte[] literal = comparison.literal().bytes();
        int length = 0;
        while (length < literal.length && length <= KEY_BYTES_MAX && literal[length] != 0) {
            length++;
        }
        byte[] above = Steps.successor(Arrays.copyOf(literal, length));
        Operator operator = comparison.operator();
        return Steps.around(
                length < literal.length ? above : literal,
                above,
                operator.holds(-1) == wanted ? yes : no,
                operator.holds(0) == wanted ? yes : no,
                operator.holds(1) == wanted ? yes : no);
    }
}
