package io.tablerock.cli.client;

import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyNames;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keys that a service can seek to: a range of partitions, or a range of rows in one. A range from the middle of one
 * partition to the middle of another would need an {@code or}, which Azure answers by reading the whole table.
 *
 * @param partition the one partition, whose rows the bounds then apply to; or null
 * @param start the comparison that is the lower bound, or null
 * @param end the upper bound, exclusive, or null
 */
record KeyRange(
        @Nullable String partition,
        @Nullable String start,
        @Nullable String end) {
    static final KeyRange ALL = new KeyRange(null, null, null);

    /** A range in two pieces, in key order. */
    record Split(KeyRange lower, KeyRange upper) {}

    /** Keys that share this much more than their range requires hint that most of the range is empty. */
    private static final int SPARSE_PREFIX_LENGTH = 4;

    private static final int FIRST_PRINTABLE = ' ';
    private static final int ASCII_END = 0x7f;
    /** How far the letters of one script are taken to reach. */
    private static final int SCRIPT_SPAN = 0x1000;

    List<String> comparisons() {
        return Stream.of(
                        partition == null ? null : Query.comparison(PropertyNames.PARTITION_KEY, "eq", partition),
                        start,
                        end == null ? null : Query.comparison(property(), "lt", end))
                .filter(Objects::nonNull)
                .toList();
    }

    /** For a scan that has reached {@code current}: the rest of that partition, and the partitions after it. */
    Split isolate(String current) {
        return new Split(
                new KeyRange(current, null, null),
                new KeyRange(null, Query.comparison(PropertyNames.PARTITION_KEY, "gt", current), end));
    }

    /** Guesses the middle of what is left after a page from {@code first} to {@code last}. Null if there is none. */
    @Nullable
    Split bisect(EntityKey first, EntityKey last) {
        String reached = boundedPart(last);
        String middle = middleAfter(
                reached.codePoints().toArray(), boundedPart(first).codePoints().toArray());
        if (!EntityKey.isLegal(middle)
                || middle.compareTo(reached) <= 0
                || (end != null && middle.compareTo(end) >= 0)) {
            return null;
        }
        return new Split(
                new KeyRange(partition, start, middle),
                new KeyRange(partition, Query.comparison(property(), "ge", middle), end));
    }

    /**
     * The public API says nothing of where keys lie, so a guess may cut off an empty range. That costs one request and
     * still narrows this one: first by a binary search for the prefix that the keys share, and then by halving the
     * character after it.
     */
    private String middleAfter(int[] reached, int[] pageStart) {
        int[] limit = end == null ? new int[0] : end.codePoints().toArray();
        int at = sharedLength(reached, limit);
        int high = at < limit.length ? limit[at] : 0;
        if (at < reached.length && high == reached[at] + 1) {
            at++;
            high = 0;
        }
        int pagePrefix = sharedLength(reached, pageStart);
        if (pagePrefix - at >= SPARSE_PREFIX_LENGTH) {
            int cut = (at + pagePrefix) / 2;
            return keyOf(reached, cut, reached[cut] + 1);
        }
        while (true) {
            int low = at < reached.length ? reached[at] : FIRST_PRINTABLE - 1;
            int top = high > 0 ? high : low < ASCII_END ? ASCII_END : low + SCRIPT_SPAN;
            if (top - low > 1 || at >= reached.length) {
                return keyOf(reached, at, (low + top) / 2);
            }
            at++;
            high = 0;
        }
    }

    private static String keyOf(int[] prefix, int length, int next) {
        int legal = "/\\#?".indexOf(next) >= 0 ? next + 1 : Math.min(next, Character.MAX_CODE_POINT);
        return new String(prefix, 0, length) + Character.toString(legal);
    }

    private static int sharedLength(int[] one, int[] other) {
        int mismatch = Arrays.mismatch(one, other);
        return mismatch < 0 ? one.length : mismatch;
    }

    private String property() {
        return partition == null ? PropertyNames.PARTITION_KEY : PropertyNames.ROW_KEY;
    }

    private String boundedPart(EntityKey key) {
        return partition == null ? key.partitionKey() : key.rowKey();
    }
}
