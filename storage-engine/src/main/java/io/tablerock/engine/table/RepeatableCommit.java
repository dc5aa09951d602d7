package io.tablerock.engine.table;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A commit of a load, which may land twice without harm. A shared store gets it again until a failover is past. */
final class RepeatableCommit {
    /** Less than a server must be silent to lose its holds, which a repeat might otherwise take anew during a purge. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final Executor AFTER_A_PAUSE =
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS, Runnable::run);

    private final Store store;
    private final List<Mutation> mutations;
    private final long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();

    RepeatableCommit(Store store, List<Mutation> mutations) {
        this.store = store;
        this.mutations = mutations;
    }

    /** Completes as {@link Commits#attempt} does for the last try. */
    CompletableFuture<Optional<CommitResult.Rejected>> send() {
        CompletableFuture<Optional<CommitResult.Rejected>> sent = Commits.attempt(store, mutations, Purpose.ADD, 1);
        return store.isShared() ? sent.exceptionallyCompose(this::sendAgain) : sent;
    }

    /** The store settles first, or a try that is still on its way might land after the load has been published. */
    private CompletableFuture<Optional<CommitResult.Rejected>> sendAgain(Throwable failure) {
        return CompletableFuture.runAsync(() -> {}, AFTER_A_PAUSE)
                .thenCompose(paused -> store.settle())
                .orTimeout(nanosLeft(), TimeUnit.NANOSECONDS)
                .handle((settled, unsettled) -> Optional.ofNullable(unsettled))
                .thenCompose(unsettled -> {
                    boolean isHopeless = unsettled
                            .filter(why -> !(why.getCause() instanceof StoreException.Unreachable))
                            .isPresent();
                    if (isHopeless || nanosLeft() <= 0) {
                        return CompletableFuture.failedFuture(failure);
                    }
                    return unsettled.isPresent() ? sendAgain(failure) : send();
                });
    }

    private long nanosLeft() {
        return deadlineNanos - System.nanoTime();
    }
}
