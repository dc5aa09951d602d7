package io.tablerock.engine.verify;

import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.protocol.model.ServiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Checks that every index entry is the one that its row calls for, and that a finished index has them all. */
final class IndexCheck {
    private final View view;

    /** By index id. */
    private final Map<Long, Long> expectedEntries = new HashMap<>();

    IndexCheck(View view) {
        this.view = view;
    }

    /** Must be told of every entity before it is asked for faults. */
    void expect(FoundTable table, Mutation.Put entity) {
        for (IndexRecord index : table.record().indexes()) {
            IndexEntries.keyOf(index, entity.key(), new Versioned(entity.version(), entity.value()))
                    .ifPresent(entry -> expectedEntries.merge(index.id(), 1L, Long::sum));
        }
    }

    List<String> faultsOf(FoundTable table) {
        List<String> faults = new ArrayList<>();
        for (IndexRecord index : table.record().indexes()) {
            AtomicLong right = new AtomicLong();
            AtomicLong wrong = new AtomicLong();
            KeyRange entries =
                    StoreKeys.index(index.id()).from(KeyRange.successor(StoreKeys.buildProgress(index.id())));
            Rows.of(view)
                    .scan(
                            entries,
                            entry -> (isRight(table, index, entry.copyOfKey()) ? right : wrong).incrementAndGet());
            long missing = index.ready() ? expectedEntries.getOrDefault(index.id(), 0L) - right.get() : 0;
            if (wrong.get() > 0 || missing > 0) {
                faults.add("the index on " + index.property() + " of " + table + " has " + wrong
                        + " wrong entries, and lacks " + missing);
            }
        }
        return faults;
    }

    private boolean isRight(FoundTable table, IndexRecord index, byte[] entry) {
        try {
            byte[] entityKey = StoreKeys.indexedEntity(table.record().id(), entry, entry.length);
            return view.get(entityKey)
                    .flatMap(row -> IndexEntries.keyOf(index, entityKey, row))
                    .filter(expected -> Arrays.equals(expected, entry))
                    .isPresent();
        } catch (ServiceException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
            return false;
        }
    }
}
