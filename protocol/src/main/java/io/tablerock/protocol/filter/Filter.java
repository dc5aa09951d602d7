package io.tablerock.protocol.filter;

import io.tablerock.protocol.model.Value;
import java.util.List;

/** A condition on the properties of a row. The logic has two values: a comparison with a missing property is false. */
public sealed interface Filter {
    Filter ALL = new Constant(true);

    record Constant(boolean value) implements Filter {}

    record Comparison(String property, Operator operator, Value literal) implements Filter {}

    record Not(Filter operand) implements Filter {}

    record And(List<Filter> operands) implements Filter {}

    record Or(List<Filter> operands) implements Filter {}
}
