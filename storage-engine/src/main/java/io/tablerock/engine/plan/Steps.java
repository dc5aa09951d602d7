package io.tablerock.engine.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function from byte strings, in their order, that changes its value at a few of them. With Boolean values it is a
 * set of intervals in its one least form. Immutable.
 *
 * <p>The strings of interest hold no zero byte and never begin with 0xFF, and no bound here holds a zero byte. So a bound
 * can be spliced into a store key, and the next string after {@code s} is {@code s 0x01}.
 */
final class Steps<T> {
    private static final byte[] LEAST = {};
    private static final byte[] BEYOND_ALL = {(byte) 0xff};

    static final Steps<Boolean> ALL = constant(true);
    static final Steps<Boolean> NONE = constant(false);

    /** Ascending, from {@link #LEAST}. Each step has another value than the one before. */
    private final List<byte[]> starts;

    private final List<T> values;

    private Steps(int capacity) {
        starts = new ArrayList<>(capacity);
        values = new ArrayList<>(capacity);
    }

    static <T> Steps<T> constant(T value) {
        return new Steps<T>(1).add(LEAST, value);
    }

    /** Has one value below {@code from}, one from there, and one from {@code until}, which is not less. */
    static <T> Steps<T> around(byte[] from, byte[] until, T below, T between, T above) {
        return new Steps<T>(3).add(LEAST, below).add(from, between).add(until, above);
    }

    static byte[] successor(byte[] string) {
        byte[] next = Arrays.copyOf(string, string.length + 1);
        next[string.length] = 1;
        return next;
    }

    /** Combines one or more in pairs, so that a thousand small ones cost n log n. {@code how} is associative. */
    static <T> Steps<T> combine(List<Steps<T>> all, BinaryOperator<T> how) {
        int half = all.size() / 2;
        return half == 0
                ? all.get(0)
                : combine(all.subList(0, half), how).with(combine(all.subList(half, all.size()), how), how);
    }

    Steps<T> with(Steps<T> other, BinaryOperator<T> how) {
        Steps<T> result = new Steps<>(size() + other.size());
        byte[] start = LEAST;
        for (int mine = 0, theirs = 0; mine < size(); ) {
            result.add(start, how.apply(value(mine), other.value(theirs)));
            int order = Arrays.compareUnsigned(end(mine), other.end(theirs));
            start = order <= 0 ? end(mine) : other.end(theirs);
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
        }
        return result;
    }

    int size() {
        return starts.size();
    }

    T value(int step) {
        return values.get(step);
    }

    byte[] start(int step) {
        return starts.get(step);
    }

    /** Exclusive. */
    byte[] end(int step) {
        return step + 1 < size() ? start(step + 1) : BEYOND_ALL;
    }

    /** Whether the step's start is the only string in it. */
    boolean isSingle(int step) {
        byte[] start = start(step);
        byte[] end = end(step);
        return end.length == start.length + 1
                && end[start.length] == 1
                && Arrays.equals(start, 0, start.length, end, 0, start.length);
    }

    /** The step that holds the string between two offsets of an array. */
    int stepOf(byte[] array, int from, int to) {
        int low = 0;
        for (int high = size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (Arrays.compareUnsigned(start(middle), 0, start(middle).length, array, from, to) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Steps<?> that
                        && values.equals(that.values)
                        && Arrays.deepEquals(starts.toArray(), that.starts.toArray()));
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    private Steps<T> add(byte[] start, T value) {
        if (size() > 0 && Arrays.equals(start(size() - 1), start)) {
            starts.remove(size() - 1);
            values.remove(values.size() - 1);
        }
        if (size() == 0 || !value(size() - 1).equals(value)) {
            starts.add(start);
            values.add(value);
        }
        return this;
    }
}
