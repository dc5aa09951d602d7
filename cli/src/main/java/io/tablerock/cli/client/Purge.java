package io.tablerock.cli.client;

import io.tablerock.cli.console.Progress;
import io.tablerock.interchange.format.QueryPage;
import io.tablerock.interchange.load.WritePool;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Deletes the entities that match a filter, through the public API. One that changes after it has matched stays. */
public final class Purge {
    private static final int DELETE_WEIGHT = 1024;

    private final TableClient table;
    private final WritePool pool;
    private final Progress progress;
    private final AtomicLong deleted = new AtomicLong();

    public Purge(TableClient table, WritePool pool, Progress progress) {
        this.table = table;
        this.pool = pool;
        this.progress = progress;
    }

    /** Starts to delete the entities of a page, and says whether the purge is still going. */
    public boolean delete(QueryPage page) {
        List<Change> group = new ArrayList<>();
        for (QueryPage.Version version : page.versions()) {
            if (!group.isEmpty()
                    && (group.size() == Limits.BATCH_OPERATIONS_MAX
                            || !group.get(0)
                                    .key()
                                    .partitionKey()
                                    .equals(version.key().partitionKey()))) {
                start(group);
                group = new ArrayList<>();
            }
            group.add(Change.delete(version.key(), version.etag()));
        }
        return group.isEmpty() || start(group);
    }

    public long deleted() {
        return deleted.get();
    }

    private boolean start(List<Change> deletions) {
        return pool.run(DELETE_WEIGHT * deletions.size(), () -> () -> commit(deletions));
    }

    private void commit(List<Change> deletions) {
        while (!deletions.isEmpty()) {
            try {
                table.write(deletions);
                count(deletions.size());
                return;
            } catch (RefusedException refused) {
                boolean gone = refused.is(ServiceError.RESOURCE_NOT_FOUND);
                if (!gone && refused.status() != 412) {
                    throw refused;
                }
                // An entity that is gone counts, since an attempt whose answer was lost may be what removed it.
                count(gone ? 1 : 0);
                deletions.remove(Math.min(refused.index(), deletions.size() - 1));
            }
        }
    }

    private void count(int rows) {
        deleted.addAndGet(rows);
        progress.advance(rows);
    }
}
