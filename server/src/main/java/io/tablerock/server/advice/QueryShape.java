package io.tablerock.server.advice;

import io.tablerock.protocol.filter.Filter;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** A filter without its literals, which makes the queries of one line of code alike, and keeps users' data out. */
final class QueryShape {
    private static final int LENGTH_MAX = 300;

    private QueryShape() {}

    /** Empty for no filter. A run of like operands, as a loop makes, shows as one and an ellipsis. */
    static String of(Filter filter) {
        return filter.equals(Filter.ALL) ? "" : spell(filter, false);
    }

    private static String spell(Filter filter, boolean isOperand) {
        if (filter instanceof Filter.Comparison comparison) {
            return comparison.property() + " " + comparison.operator().name().toLowerCase(Locale.ROOT) + " ?";
        }
        if (filter instanceof Filter.Not not) {
            return clip("not (" + spell(not.operand(), false) + ")");
        }
        if (filter instanceof Filter.Constant constant) {
            return String.valueOf(constant.value());
        }
        Set<String> distinct = new LinkedHashSet<>();
        int operands = collect(filter, filter.getClass(), distinct);
        String joint = filter instanceof Filter.And ? " and " : " or ";
        String text = String.join(joint, distinct) + (operands > distinct.size() ? joint + "..." : "");
        return clip(isOperand ? "(" + text + ")" : text);
    }

    /** Sees through the parentheses that query builders put around each step. Returns how many operands there were. */
    private static int collect(Filter filter, Class<?> connective, Set<String> distinct) {
        if (filter.getClass() != connective) {
            distinct.add(spell(filter, true));
            return 1;
        }
        int operands = 0;
        for (Filter operand : filter instanceof Filter.And and ? and.operands() : ((Filter.Or) filter).operands()) {
            operands += collect(operand, connective, distinct);
        }
        return operands;
    }

    private static String clip(String text) {
        return text.length() <= LENGTH_MAX ? text : text.substring(0, LENGTH_MAX) + "...";
    }
}
