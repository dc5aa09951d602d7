package io.tablerock.engine.verify;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.View;
import java.util.function.Consumer;

/** Somewhere that rows can be read from, in order. */
@FunctionalInterface
interface Rows {
    void scan(KeyRange range, Consumer<Row> visitor);

    static Rows of(View view) {
        return (range, visitor) -> view.scanUncached(range, row -> {
            visitor.accept(row);
            return true;
        });
    }
}
