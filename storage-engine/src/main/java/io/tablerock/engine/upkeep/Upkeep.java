package io.tablerock.engine.upkeep;

import io.tablerock.engine.codec.IndexRecord;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import io.tablerock.engine.table.Catalogue;
import io.tablerock.engine.table.Commits;
import io.tablerock.engine.table.ExpiryClock;
import io.tablerock.engine.table.Table;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the chores of every table on one thread, a short step at a time, so that no table holds up another. What is due
 * follows from the catalogue alone, so a restart takes it up again, as does whichever server of a shared store is its
 * caretaker.
 */
public final class Upkeep implements AutoCloseable {
    /** Keeps the look through the catalogue out of the way of start-up. */
    private static final Duration FIRST_LOOK_DELAY = Duration.ofMillis(500);

    /** How often to look for the changes of other servers. A long catalogue stretches it, to take 5% of the time. */
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(2);

    private static final int REST_PER_LOOK = 20;
    private static final Duration RETRY_TIME = Duration.ofSeconds(5);
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

    private record Chores(IndexBuilder builder, ExpirySweeper sweeper) {}

    private final Store store;
    private final Catalogue catalogue;
    private final ExpiryClock clock;
    private final ScheduledThreadPoolExecutor worker =
            new ScheduledThreadPoolExecutor(1, Workers.named("upkeep"), new ThreadPoolExecutor.DiscardPolicy());

    /** The next step of each table that has chores, by its id. Belongs to the worker. */
    private final Map<Long, Future<?>> nextSteps = new HashMap<>();

    public Upkeep(Store store, Catalogue catalogue, ExpiryClock clock) {
        this.store = store;
        this.catalogue = catalogue;
        this.clock = clock;
        worker.setRemoveOnCancelPolicy(true);
        catalogue.observe(this::restartIfDue);
        var unused = schedule(this::lookThroughCatalogue, FIRST_LOOK_DELAY);
    }

    /** Does not wait: closing the store cuts a running step short. */
    @Override
    public void close() {
        worker.shutdownNow();
    }

    private void lookThroughCatalogue() {
        long start = System.nanoTime();
        if (store.isCaretaker()) {
            try (View view = store.view()) {
                view.scanUncached(StoreKeys.ALL_TABLES, row -> {
                    Table table = Table.of(row);
                    if (!nextSteps.containsKey(table.id())) {
                        restartIfDue(table);
                    }
                    return true;
                });
            }
        }
        if (store.isShared()) {
            var unused = schedule(
                    this::lookThroughCatalogue, LOOK_INTERVAL.plusNanos(REST_PER_LOOK * (System.nanoTime() - start)));
        }
    }

    private void restartIfDue(Table table) {
        if (IndexBuilder.unfinished(table).isPresent()
                || !table.record().expiry().isNone()) {
            Chores chores = new Chores(new IndexBuilder(store, catalogue), new ExpirySweeper(store, catalogue, clock));
            worker.execute(() -> scheduleStep(table, chores, Duration.ZERO));
        }
    }

    private void step(Table known, Chores chores) {
        Table table = store.isCaretaker() ? catalogue.latest(known).join().orElse(null) : null;
        Optional<IndexRecord> unfinished = Optional.ofNullable(table).flatMap(IndexBuilder::unfinished);
        // A full store takes no index entries, and sweeping may be what makes room for them.
        boolean mustSweepFirst = table != null
                && !table.record().expiry().isNone()
                && store.trouble().isPresent();
        if (table != null && unfinished.isPresent() && !mustSweepFirst) {
            scheduleStep(table, chores, chores.builder.step(table, unfinished.get()));
        } else if (table != null && !table.record().expiry().isNone()) {
            scheduleStep(table, chores, chores.sweeper.step(table));
        } else {
            nextSteps.remove(known.id());
        }
    }

    private void scheduleStep(Table table, Chores chores, Duration delay) {
        Future<?> replaced = nextSteps.put(table.id(), schedule(() -> step(table, chores), delay));
        if (replaced != null) {
            replaced.cancel(false);
        }
    }

    private Future<?> schedule(Runnable chore, Duration delay) {
        return worker.schedule(
                () -> {
                    try {
                        chore.run();
                    } catch (RuntimeException failure) {
                        if (!worker.isShutdown()) {
                            LOG.warn(
                                    "Building an index or deleting expired rows failed, and will be tried again: {}",
                                    Commits.describe(failure));
                            var unused = schedule(chore, RETRY_TIME);
                        }
                    }
                },
                delay.toMillis(),
                TimeUnit.MILLISECONDS);
    }
}
