package io.tablerock.mongodb;

import io.tablerock.engine.store.StoreException;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that a store repeats in the background. */
final class Chores {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);

    private Chores() {}

    /** Runs it now, and again each time that {@code rest} has passed since it ended, until the timer is shut down. */
    static void repeat(ScheduledExecutorService timer, Duration rest, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (StoreException | RejectedExecutionException passing) {
                // The next round tries again.
            } catch (RuntimeException failure) {
                if (!timer.isShutdown()) {
                    LOG.warn("A look at the cluster failed, and will be tried again", failure);
                }
            }
        };
        var unused = timer.scheduleWithFixedDelay(guarded, 0, rest.toMillis(), TimeUnit.MILLISECONDS);
    }
}
