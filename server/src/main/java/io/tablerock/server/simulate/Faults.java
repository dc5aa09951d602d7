package io.tablerock.server.simulate;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.operation.Operation;
import io.tablerock.protocol.operation.Outcome;
import io.tablerock.server.service.OperationHandler;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Delays requests, and times some out. Half of those have run first, so a client that retries a write finds out whether
 * it can cope with its own success. The seed fixes the fate of the first request to arrive, of the second, and so on.
 */
final class Faults implements OperationHandler {
    private static final Outcome TIMED_OUT = Outcome.refused(ServiceError.OPERATION_TIMED_OUT);

    private final OperationHandler next;
    private final Duration latencyMax;
    private final double timeoutRate;
    /** Guarded by this. */
    private final SplittableRandom fates;

    Faults(OperationHandler next, long seed, Duration latencyMax, double timeoutRate) {
        this.next = next;
        this.latencyMax = latencyMax;
        this.timeoutRate = timeoutRate;
        this.fates = new SplittableRandom(seed);
    }

    @Override
    public CompletableFuture<Outcome> execute(String account, Operation operation) {
        SplittableRandom fate = nextFate();
        boolean timesOut = fate.nextDouble() < timeoutRate;
        boolean runs = fate.nextBoolean() || !timesOut;
        Executor afterDelay = CompletableFuture.delayedExecutor(
                fate.nextLong(latencyMax.toMillis() + 1), TimeUnit.MILLISECONDS, Runnable::run);
        return completedFuture(TIMED_OUT)
                .thenComposeAsync(
                        timedOut -> runs
                                ? next.execute(account, operation).thenApply(outcome -> timesOut ? timedOut : outcome)
                                : completedFuture(timedOut),
                        afterDelay);
    }

    private synchronized SplittableRandom nextFate() {
        return fates.split();
    }
}
