package io.tablerock.protocol.filter;

import org.jspecify.annotations.Nullable;

/** The six comparisons. */
public enum Operator {
    EQ,
    NE,
    GT,
    GE,
    LT,
    LE;

    static @Nullable Operator named(String keyword) {
        return switch (keyword) {
            case "eq" -> EQ;
            case "ne" -> NE;
            case "gt" -> GT;
            case "ge" -> GE;
            case "lt" -> LT;
            case "le" -> LE;
            default -> null;
        };
    }

    /** Whether this holds between two values that compared as {@code order}, in the sense of {@link Comparable}. */
    public boolean holds(int order) {
        return switch (this) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case GT -> order > 0;
            case GE -> order >= 0;
            case LT -> order < 0;
            case LE -> order <= 0;
        };
    }

    /** The operator that says the same with its operands swapped. */
    Operator mirrored() {
        return switch (this) {
            case EQ, NE -> this;
            case GT -> LT;
            case GE -> LE;
            case LT -> GT;
            case LE -> GE;
        };
    }
}
