package io.tablerock.engine.query;

import io.tablerock.protocol.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns the logic of a filter into a predicate, given the predicates of its comparisons. */
final class FilterCompiler {
    private FilterCompiler() {}

    static <T> Predicate<T> compile(Filter filter, Function<Filter.Comparison, Predicate<T>> comparisons) {
        if (filter instanceof Filter.Comparison comparison) {
            return comparisons.apply(comparison);
        }
        if (filter instanceof Filter.Not not) {
            return compile(not.operand(), comparisons).negate();
        }
        if (filter instanceof Filter.And and) {
            return decidedBy(false, and.operands(), comparisons);
        }
        if (filter instanceof Filter.Or or) {
            return decidedBy(true, or.operands(), comparisons);
        }
        boolean value = ((Filter.Constant) filter).value();
        return subject -> value;
    }

    /** The first operand that comes out as {@code decisive} settles the matter: false for and, true for or. */
    private static <T> Predicate<T> decidedBy(
            boolean decisive, List<Filter> operands, Function<Filter.Comparison, Predicate<T>> comparisons) {
        List<Predicate<T>> tests = new ArrayList<>(operands.size());
        for (Filter operand : operands) {
            tests.add(compile(operand, comparisons));
        }
        return subject -> {
            for (int i = 0; i < tests.size(); i++) {
                if (tests.get(i).test(subject) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }
}
