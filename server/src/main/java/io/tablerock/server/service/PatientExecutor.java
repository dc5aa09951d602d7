package io.tablerock.server.service;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Waits for room in a full pool, without blocking. It is for the answer to a write that has landed: a 503 in its place
 * would say that the write had not. The request's loans bound how many wait.
 */
record PatientExecutor(Executor pool, ScheduledExecutorService timer) implements Executor {
    private static final int RETRY_MILLIS = 10;

    @Override
    public void execute(Runnable task) {
        try {
            pool.execute(task);
        } catch (RejectedExecutionException full) {
            var unused = timer.schedule(() -> execute(task), RETRY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
