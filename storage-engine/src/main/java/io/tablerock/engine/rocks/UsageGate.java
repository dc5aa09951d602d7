package io.tablerock.engine.rocks;

import io.tablerock.engine.store.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the users of native handles, because touching a closed one crashes the JVM rather than throwing. */
final class UsageGate {
    /** The open gate itself counts as one user, so the count reaches zero only after {@link #close}, and stays there. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private volatile boolean closed;

    /** False if the gate is closed. Otherwise the caller must {@link #leave}, from any thread. */
    boolean tryEnter() {
        return !closed && joinUsers();
    }

    /** Enters on behalf of somebody who is inside, even if the gate has since closed. Throws if all have left. */
    void enter() {
        if (!joinUsers()) {
            throw new StoreException("the store is closed");
        }
    }

    void leave() {
        if (users.decrementAndGet() == 0) {
            drained.complete(null);
        }
    }

    /** Admits nobody more, and waits for those inside. Call it once. */
    void close() {
        closed = true;
        leave();
        drained.join();
    }

    private boolean joinUsers() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }
}
