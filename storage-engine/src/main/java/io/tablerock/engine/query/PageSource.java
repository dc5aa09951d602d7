package io.tablerock.engine.query;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a page is made from: where to look, which rows count, and what they become. Used by one thread at a time.
 *
 * @param ranges disjoint, and in key order
 * @param position what names a row in a continuation
 */
record PageSource<T, K>(
        List<KeyRange> ranges, Predicate<Row> matcher, Function<Row, T> item, Function<Row, K> position) {}
