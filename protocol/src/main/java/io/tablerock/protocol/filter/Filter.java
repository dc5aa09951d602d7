package io.tablerock.protocol.filter;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition on the properties of a row. The logic has two values: a comparison with a missing property is false. */
public sealed interface Filter {
    Filter ALL = new Constant(true);

    record Constant(boolean value) implements Filter {}

    record Comparison(String property, Operator operator, Value literal) implements Filter {
        /** Azure does not refuse to compare values of different types: it takes the stored one for the lesser. */
        public static final int MISMATCH_ORDER = -1;

        /**
         * The literal as it is compared with a stored value of this type, or null if the two mismatch. A literal is widened,
         * from Int32 to Int64 to Double. A stored value never is.
         */
        public @Nullable Value literalAs(EdmType stored) {
            if (literal.type() == stored) {
                return literal;
            }
            boolean isInteger = literal.type() == EdmType.INT32 || literal.type() == EdmType.INT64;
            if (isInteger && stored == EdmType.INT64) {
                return Value.of(literal.number());
            }
            return isInteger && stored == EdmType.DOUBLE ? Value.of((double) literal.number()) : null;
        }
    }

    record Not(Filter operand) implements Filter {}

    record And(List<Filter> operands) implements Filter {}

    record Or(List<Filter> operands) implements Filter {}
}
