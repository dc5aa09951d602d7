package io.tablerock.engine.table;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Purges the rows of deleted tables in the background. Its jobs are in the store, so a restart takes them up again. */
public final class Reclaimer implements AutoCloseable {
    private static final long RETRY_SECONDS = 10;
    private static final Logger LOG = LoggerFactory.getLogger(Reclaimer.class);

    private final Store store;
    private final ScheduledExecutorService worker =
            new ScheduledThreadPoolExecutor(1, Workers.named("reclaim"), new ThreadPoolExecutor.DiscardPolicy());

    public Reclaimer(Store store) {
        this.store = store;
        schedule(this::resume, 0);
    }

    /** Starts on a job that the caller has committed. */
    void reclaim(long tableId) {
        schedule(
                () -> {
                    store.purge(StoreKeys.entities(tableId));
                    Commits.attempt(
                                    store,
                                    List.of(new Mutation.Delete(StoreKeys.deletedTable(tableId), Condition.NONE)),
                                    1)
                            .join();
                },
                0);
    }

    /** Does not wait: closing the store cuts a running purge short. */
    @Override
    public void close() {
        worker.shutdownNow();
    }

    private void resume() {
        try (View view = store.view()) {
            view.scan(StoreKeys.DELETED_TABLES, job -> {
                reclaim(StoreKeys.deletedTableId(job.keyArray()));
                return true;
            });
        }
    }

    private void schedule(Runnable job, long delaySeconds) {
        var unused = worker.schedule(
                () -> {
                    try {
                        job.run();
                    } catch (RuntimeException failure) {
                        if (!worker.isShutdown()) {
                            LOG.warn("Reclaiming a deleted table failed, and will be tried again", failure);
                            schedule(job, RETRY_SECONDS);
                        }
                    }
                },
                delaySeconds,
                TimeUnit.SECONDS);
    }
}
