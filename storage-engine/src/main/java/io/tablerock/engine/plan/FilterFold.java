package io.tablerock.engine.plan;

import io.tablerock.protocol.filter.Filter;
import java.util.ArrayList;
import java.util.List;

/** Works something out for a whole filter from its comparisons, with every {@code not} pushed down to them. */
interface FilterFold<T> {
    /** For the rows where the comparison comes out as {@code wanted}. */
    T comparison(Filter.Comparison comparison, boolean wanted);

    T constant(boolean value);

    T allOf(List<T> operands);

    T anyOf(List<T> operands);

    default T of(Filter filter) {
        return fold(filter, true);
    }

    private T fold(Filter filter, boolean wanted) {
        if (filter instanceof Filter.Comparison comparison) {
            return comparison(comparison, wanted);
        }
        if (filter instanceof Filter.Not not) {
            return fold(not.operand(), !wanted);
        }
        if (filter instanceof Filter.Constant constant) {
            return constant(constant.value() == wanted);
        }
        boolean isAnd = filter instanceof Filter.And;
        List<Filter> operands = filter instanceof Filter.And and ? and.operands() : ((Filter.Or) filter).operands();
        List<T> folded = new ArrayList<>(operands.size());
        for (Filter operand : operands) {
            folded.add(fold(operand, wanted));
        }
        return isAnd == wanted ? allOf(folded) : anyOf(folded);
    }
}
