package io.tablerock.engine.store;

import java.util.OptionalLong;

/** What a mutation expects of its key: a version between two bounds, inclusive, or perhaps no value at all. */
public record Condition(boolean mayBeAbsent, long versionMin, long versionMax) {
    public static final Condition NONE = new Condition(true, Long.MIN_VALUE, Long.MAX_VALUE);
    public static final Condition ABSENT = new Condition(true, 1, 0);

    public static Condition version(long version) {
        return new Condition(false, version, version);
    }

    public boolean holdsFor(OptionalLong version) {
        return version.isEmpty() ? mayBeAbsent : version.getAsLong() >= versionMin && version.getAsLong() <= versionMax;
    }
}
