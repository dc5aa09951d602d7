package io.tablerock.engine.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the users of what must not be closed under them, such as native handles, which would crash the JVM. */
public final class UsageGate {
    /** The open gate itself counts as one user, so the count reaches zero only after {@link #close}, and stays there. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private volatile boolean closed;

    /** False if the gate is closed. Otherwise the caller must {@link #leave}, from any thread. */
    public boolean tryEnter() {
        return !closed && joinUsers();
    }

    /** Enters on behalf of somebody who is inside, even if the gate has since closed. Throws if all have left. */
    public void enter() {
        if (!joinUsers()) {
            throw new StoreException("the store is closed");
        }
    }

    public void leave() {
        if (users.decrementAndGet() == 0) {
            drained.complete(null);
        }
    }

    /** Admits nobody more, and waits for those inside. Call it once. */
    public void close() {
        closed = true;
        leave();
        drained.join();
    }

    private boolean joinUsers() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }
}
