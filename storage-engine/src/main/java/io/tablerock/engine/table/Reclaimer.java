package io.tablerock.engine.table;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Purges the rows and index entries that no table names any more, in the background. Its jobs are in the store, so a
 * restart takes them up again. A job may be held, for a table still being filled; a hold ends with its process. One
 * that only seemed dead finds its hold gone, and can then neither add rows nor publish them.
 */
final class Reclaimer implements AutoCloseable {
    /** Test suites delete tables by the thousand. Waiting this long lets many of them share one pass and one sync. */
    private static final Duration GATHERING_TIME = Duration.ofMillis(500);

    private static final Duration RETRY_TIME = Duration.ofSeconds(10);
    /** How often to look for the jobs of other servers. */
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(2);

    private static final int JOBS_AT_ONCE_MAX = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(Reclaimer.class);

    private static final byte[] DUE = {};
    private static final byte[] HELD = {1};

    private final Store store;

    private final Runnable beforePurging;
    private final ScheduledExecutorService worker =
            new ScheduledThreadPoolExecutor(1, Workers.named("reclaim"), new ThreadPoolExecutor.DiscardPolicy());
    /** Whether a pass is scheduled that has not yet looked for jobs. */
    private final AtomicBoolean passIsDue = new AtomicBoolean();

    /** {@code beforePurging} runs after jobs are found, and must leave nobody believing that their tables exist. */
    Reclaimer(Store store, Runnable beforePurging) {
        this.store = store;

        this.beforePurging = beforePurging;
        wake();
    }

    static Mutation.Write job(long id) {
        return new Mutation.Put(StoreKeys.reclaimJob(id), Condition.NONE, 0, DUE);
    }

    /** For an id that was just handed out. */
    static Mutation.Write heldJob(long id) {
        return new Mutation.Put(StoreKeys.reclaimJob(id), Condition.NONE, id, HELD);
    }

    /** Fails a commit unless the job is still held. */
    static Mutation stillHeld(long id) {
        return new Mutation.Check(StoreKeys.reclaimJob(id), Condition.version(id));
    }

    /** Makes a held job due, unless it was cancelled or never landed. */
    static Mutation release(long id) {
        return new Mutation.Derive(
                StoreKeys.reclaimJob(id), Condition.NONE, held -> held.isPresent() ? List.of(job(id)) : List.of());
    }

    /** Removes a held job, in the commit that puts its id to use. */
    static Mutation cancellation(long id) {
        return new Mutation.Delete(StoreKeys.reclaimJob(id), Condition.version(id));
    }

    /**
     * Makes held jobs due. Blocks for the first try. A shared store comes back without a restart, which would have ended
     * the holds, so there it goes on trying.
     */
    void giveUp(List<Long> ids) {
        CommitResult result = store.commit(ids.stream().map(Reclaimer::release).toList(), Purpose.FREE)
                .join();
        if (store.isShared() && !(result instanceof CommitResult.Committed)) {
            var unused = worker.schedule(() -> giveUp(ids), LOOK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        }
        wake();
    }

    /** Call this after committing a job. */
    void wake() {
        schedulePass(GATHERING_TIME);
    }

    /** Does not wait: closing the store cuts a running purge short. */
    @Override
    public void close() {
        worker.shutdownNow();
    }

    private void schedulePass(Duration delay) {
        if (!passIsDue.getAndSet(true)) {
            var unused = worker.schedule(this::pass, delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void pass() {
        passIsDue.set(false);
        try {
            boolean hasMore = store.isCaretaker();
            while (hasMore) {
                hasMore = reclaimSome();
            }
            if (store.isShared()) {
                schedulePass(LOOK_INTERVAL);
            }
        } catch (RuntimeException failure) {
            if (!worker.isShutdown()) {
                LOG.warn("Reclaiming a deleted table failed, and will be tried again: {}", Commits.describe(failure));
                schedulePass(RETRY_TIME);
            }
        }
    }

    /** Returns whether there may be more. */
    private boolean reclaimSome() {
        List<Long> due = new ArrayList<>();
        List<Long> abandoned = new ArrayList<>();
        try (View view = store.view()) {
            view.scan(StoreKeys.RECLAIM_JOBS, job -> {
                long id = StoreKeys.reclaimedId(job.keyArray());
                if (job.valueLength() == DUE.length) {
                    due.add(id);
                } else if (store.isOrphan(id)) {
                    abandoned.add(id);
                }
                return due.size() + abandoned.size() < JOBS_AT_ONCE_MAX;
            });
        }
        if (!abandoned.isEmpty()) {
            // Its holder may yet publish, so only a job that is seen to be due is acted on.
            commit(abandoned.stream().map(Reclaimer::release).toList());
        }
        if (!due.isEmpty()) {
            reclaim(due);
        }
        return !abandoned.isEmpty() || due.size() == JOBS_AT_ONCE_MAX;
    }

    private void reclaim(List<Long> ids) {
        beforePurging.run();
        store.settle().join();
        List<Mutation> finished = new ArrayList<>();
        for (long id : ids) {
            store.purge(StoreKeys.entities(id));
            store.purge(StoreKeys.index(id));
            finished.add(new Mutation.Delete(StoreKeys.reclaimJob(id), Condition.NONE));
        }
        commit(finished);
    }

    private void commit(List<Mutation> mutations) {
        Commits.attempt(store, mutations, Purpose.FREE, 1).join();
    }
}
