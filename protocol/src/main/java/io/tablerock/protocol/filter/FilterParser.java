package io.tablerock.protocol.filter;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code $filter}, refusing what Azure refuses.
 *
 * <pre>
 * or      = and { "or" and }
 * and     = compare { "and" compare }
 * compare = unary [ ("eq" | "ne" | "gt" | "ge" | "lt" | "le") unary ]
 * unary   = "not" unary | "(" or ")" | property | literal
 * </pre>
 */
public final class FilterParser {
    private static final Set<String> ARITHMETIC = Set.of("add", "sub", "mul", "div", "mod");

    /** What a piece of a filter turned out to be. Only its surroundings say whether it must be a condition. */
    private sealed interface Operand {}

    private record Name(String name) implements Operand {}

    private record Literal(Value value) implements Operand {}

    private record Condition(Filter filter) implements Operand {}

    private final FilterLexer lexer;
    private int depth;

    private FilterParser(String text) {
        lexer = new FilterLexer(text);
    }

    /** Blank text is the filter that every row passes. */
    public static Filter parse(String text) {
        if (text.isBlank()) {
            return Filter.ALL;
        }
        FilterParser parser = new FilterParser(text);
        Operand whole = parser.or();
        if (!parser.lexer.atEnd()) {
            throw parser.lexer.syntaxError();
        }
        return condition(whole);
    }

    private Operand or() {
        List<Operand> operands = new ArrayList<>();
        do {
            operands.add(and());
        } while (lexer.accept("or"));
        return operands.size() == 1 ? operands.get(0) : new Condition(new Filter.Or(conditions(operands, "Or")));
    }

    private Operand and() {
        List<Operand> operands = new ArrayList<>();
        do {
            operands.add(compare());
        } while (lexer.accept("and"));
        return operands.size() == 1 ? operands.get(0) : new Condition(new Filter.And(conditions(operands, "And")));
    }

    private Operand compare() {
        Operand left = unary();
        Operator operator = Operator.named(lexer.word());
        if (operator == null) {
            return left;
        }
        lexer.advance();
        Operand right = unary();
        if (left instanceof Name property && right instanceof Literal literal) {
            return comparison(property, operator, literal);
        }
        if (left instanceof Literal literal && right instanceof Name property) {
            return comparison(property, operator.mirrored(), literal);
        }
        if (left instanceof Condition || right instanceof Condition) {
            // Most often `not a eq 1`, which negates `a` alone.
            requireBooleans(left, right, kindOf(operator));
        }
        throw ServiceError.NOT_IMPLEMENTED.exception();
    }

    private Operand unary() {
        if (++depth > Limits.FILTER_DEPTH_MAX + 1) {
            throw ServiceError.INVALID_INPUT.exception(
                    "The filter is nested more than " + Limits.FILTER_DEPTH_MAX + " levels deep.");
        }
        Operand operand;
        if (lexer.accept("not")) {
            operand = new Condition(new Filter.Not(condition(unary())));
        } else if (lexer.accept("(")) {
            operand = or();
            if (!lexer.accept(")")) {
                throw lexer.syntaxError();
            }
        } else {
            operand = leaf();
        }
        if (ARITHMETIC.contains(lexer.word())) {
            throw ServiceError.NOT_IMPLEMENTED.exception();
        }
        depth--;
        return operand;
    }

    private Operand leaf() {
        Value literal = lexer.literal();
        String word = lexer.word();
        if (literal == null && !PropertyNames.isIdentifier(word)) {
            throw lexer.syntaxError();
        }
        if (word.equals("null")) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        lexer.advance();
        if (literal != null) {
            return new Literal(literal);
        }
        if (lexer.word().equals("(")) {
            throw ServiceError.NOT_IMPLEMENTED.exception(); // A function call.
        }
        return new Name(word);
    }

    private static Operand comparison(Name property, Operator operator, Literal literal) {
        EdmType type = typeOf(property);
        if (type != null && type != literal.value.type()) {
            throw incompatible(type, literal.value.type(), kindOf(operator));
        }
        return new Condition(new Filter.Comparison(property.name, operator, literal.value));
    }

    private static List<Filter> conditions(List<Operand> operands, String kind) {
        List<Filter> filters = new ArrayList<>(operands.size());
        requireBooleans(operands.get(0), operands.get(1), kind);
        for (Operand operand : operands) {
            requireBooleans(operands.get(0), operand, kind);
            filters.add(condition(operand));
        }
        return filters;
    }

    private static Filter condition(Operand operand) {
        if (requireNonNullElse(typeOf(operand), EdmType.BOOLEAN) != EdmType.BOOLEAN) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        if (operand instanceof Name property) {
            return new Filter.Comparison(property.name, Operator.EQ, Value.of(true));
        }
        return operand instanceof Literal literal
                ? new Filter.Constant(literal.value.number() != 0)
                : ((Condition) operand).filter;
    }

    private static void requireBooleans(Operand left, Operand right, String kind) {
        EdmType leftType = requireNonNullElse(typeOf(left), EdmType.BOOLEAN);
        EdmType rightType = requireNonNullElse(typeOf(right), EdmType.BOOLEAN);
        if (leftType != EdmType.BOOLEAN || rightType != EdmType.BOOLEAN) {
            throw incompatible(leftType, rightType, kind);
        }
    }

    /** Null for a user's property, whose type may differ from row to row. */
    private static @Nullable EdmType typeOf(Operand operand) {
        if (operand instanceof Name property) {
            return switch (property.name) {
                case PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY -> EdmType.STRING;
                case PropertyNames.TIMESTAMP -> EdmType.DATE_TIME;
                default -> null;
            };
        }
        return operand instanceof Literal literal ? literal.value.type() : EdmType.BOOLEAN;
    }

    private static ServiceException incompatible(EdmType left, EdmType right, String kind) {
        return ServiceError.INVALID_INPUT.exception(
                "A binary operator with incompatible types was detected. Found operand types '" + left.wireName()
                        + "' and '" + right.wireName() + "' for operator kind '" + kind + "'.");
    }

    private static String kindOf(Operator operator) {
        return switch (operator) {
            case EQ -> "Equal";
            case NE -> "NotEqual";
            case GT -> "GreaterThan";
            case GE -> "GreaterThanOrEqual";
            case LT -> "LessThan";
            case LE -> "LessThanOrEqual";
        };
    }
}
