package io.tablerock.engine.query;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.plan.IndexPlanner;
import io.tablerock.engine.plan.IndexSpan;
import io.tablerock.engine.plan.KeyPlan;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.table.Cutoff;
import io.tablerock.engine.table.Table;
import io.tablerock.protocol.filter.Filter;
import io.tablerock.protocol.model.EntityKey;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A query for entities, which plans it against a table as that is when it runs. */
record EntityQuery(
        Filter filter, @Nullable EntityKey start, @Nullable EntityKey end) {
    KeyPlan keyPlan(Table table) {
        KeyRange all = StoreKeys.entities(table.id());
        return new KeyPlan(
                table.id(),
                filter,
                new KeyRange(
                        start == null ? all.start() : StoreKeys.entity(table.id(), start),
                        end == null ? all.end() : StoreKeys.entity(table.id(), end)));
    }

    PageSource plan(Table table, Cutoff cutoff) {
        KeyPlan keys = keyPlan(table);
        List<List<IndexSpan>> ways = keys.isOnlyPoints() ? List.of() : IndexPlanner.ways(table.record(), filter);
        return new PageSource(
                keys.ranges(),
                () -> matcher(keys, cutoff),
                ways.isEmpty() ? null : view -> IndexWalk.choose(new IndexCursor.Source(view, table.id(), keys), ways));
    }

    /** How it is served where no index leads to any row. */
    Explanation.Method methodWithoutEntries(Table table, KeyPlan keys) {
        if (keys.ranges().isEmpty() || IndexPlanner.ways(table.record(), filter).contains(List.of())) {
            return Explanation.Method.NOTHING;
        }
        return keys.isOnlyPoints()
                ? Explanation.Method.POINTS
                : keys.narrows() ? Explanation.Method.RANGES : Explanation.Method.FULL_SCAN;
    }

    private Predicate<Row> matcher(KeyPlan keys, Cutoff cutoff) {
        RowMatcher matcher = new RowMatcher(filter);
        return row -> {
            if (matcher.test(row)) {
                return !cutoff.hides(row.version());
            }
            byte[] next = keys.skips() ? keys.nextCandidate(row.keyArray(), row.keyLength()) : null;
            if (next != null) {
                row.skipTo(next);
            }
            return false;
        };
    }
}
