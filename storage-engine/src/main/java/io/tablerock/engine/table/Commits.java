package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** What every writer does with the results of a commit that are not about its own conditions. */
public final class Commits {
    /** Races are lost only to writers that succeed, so this many in a row means overload. */
    private static final int ATTEMPTS_MAX = 100;

    private Commits() {}

    /** Empty if the commit landed. The future fails with a 503 if the store cannot take it, and a 500 if in doubt. */
    public static CompletableFuture<Optional<CommitResult.Rejected>> attempt(
            Store store, List<Mutation> mutations, Purpose purpose, int attempt) {
        if (attempt > ATTEMPTS_MAX) {
            return failedFuture(ServiceError.SERVER_BUSY.exception());
        }
        return store.commit(mutations, purpose).thenApply(result -> {
            if (result instanceof CommitResult.Unavailable unavailable) {
                throw ServiceError.SERVER_BUSY.exception(ServiceError.SERVER_BUSY.text() + " " + unavailable.reason());
            }
            if (result instanceof CommitResult.Unknown) {
                throw ServiceError.INTERNAL_ERROR.exception();
            }
            return result instanceof CommitResult.Rejected rejected ? Optional.of(rejected) : Optional.empty();
        });
    }

    /** Waits for a future, and throws what it failed with rather than a wrapper. */
    public static <T> T await(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException failed) {
            throw unwrapped(failed);
        }
    }

    /** For a log, of a failure that may have come through a future. */
    public static String describe(RuntimeException failure) {
        RuntimeException cause = unwrapped(failure);
        return cause instanceof StoreException || cause instanceof ServiceException
                ? String.valueOf(cause.getMessage())
                : cause.toString();
    }

    private static RuntimeException unwrapped(RuntimeException failure) {
        return failure instanceof CompletionException && failure.getCause() instanceof RuntimeException cause
                ? cause
                : failure;
    }
}
