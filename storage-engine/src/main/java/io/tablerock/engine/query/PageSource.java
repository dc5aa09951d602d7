package io.tablerock.engine.query;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a page is made from.
 *
 * @param ranges where its rows can be: disjoint, and in key order
 * @param matchers makes tests of which rows count, each for one thread at a time
 * @param indexWalk a cheaper way to those rows than through the ranges, if the view's data offers one. Blocks
 */
record PageSource(
        List<KeyRange> ranges,
        Supplier<Predicate<Row>> matchers,
        @Nullable Function<View, Optional<IndexWalk>> indexWalk) {}
