package io.tablerock.interchange.load;

import io.tablerock.interchange.format.Row;
import io.tablerock.protocol.model.EntityKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Writes rows to one table, several transactions at a time, and accounts for each. Safe from any thread. */
public final class Importer {
    private final ImportTarget target;
    private final IfExists ifExists;
    private final WritePool pool;
    private final LongConsumer progress;
    private final Ledger ledger = new Ledger();

    /** {@code progress} is told each number of rows that are done. Stopping {@code pool} stops the import. */
    public Importer(ImportTarget target, IfExists ifExists, WritePool pool, LongConsumer progress) {
        this.target = target;
        this.ifExists = ifExists;
        this.pool = pool;
        this.progress = progress;
    }

    /**
     * Starts to write rows that have distinct keys, in order, and says whether the import is still going. The spans of
     * the report mean something only if all the rows came in one call.
     */
    public boolean write(Iterable<Row> rows) {
        for (Transactions groups = new Transactions(rows.iterator()); groups.hasNext(); ) {
            List<Row> group = groups.next();
            boolean started =
                    pool.run(group.stream().mapToInt(Transactions::weightOf).sum(), () -> {
                        long number = ledger.open(group);
                        return () -> commit(number, group);
                    });
            if (!started) {
                return false;
            }
        }
        return true;
    }

    /** Waits for the transactions under way. */
    public ImportReport finish() {
        return ledger.report(pool.await());
    }

    private void commit(long number, List<Row> group) {
        List<Row> rows = new ArrayList<>(group);
        ImportTarget.Result result = attempt(rows);
        while (ifExists == IfExists.SKIP && result instanceof ImportTarget.Conflict conflict) {
            // A service names one conflict at a time, so on a second run each batch would be sent a hundred times.
            rows.remove(conflict.index());
            if (rows.size() > 1) {
                Set<EntityKey> taken = target.keysBetween(
                        rows.get(0).key(), rows.get(rows.size() - 1).key());
                rows.removeIf(row -> taken.contains(row.key()));
            }
            result = attempt(rows);
        }
        if (result instanceof ImportTarget.Conflict conflict) {
            ledger.refused(number);
            pool.stop(rows.get(conflict.index()).place()
                    + ": the table already has this key; --if-exists skip, merge or replace allows that");
        } else if (result instanceof ImportTarget.Refused refused) {
            ledger.refused(number);
            pool.stop(rows.get(refused.index()).place() + ": " + refused.reason());
        } else if (result instanceof ImportTarget.Unknown unknown) {
            pool.stop(unknown.reason());
        } else {
            ledger.committed(number, rows.size());
            progress.accept(group.size());
        }
    }

    private ImportTarget.Result attempt(List<Row> rows) {
        return rows.isEmpty()
                ? new ImportTarget.Committed()
                : target.commit(rows.stream().map(ifExists::writeOf).toList());
    }
}
