package io.tablerock.server.transport;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A number of bytes that connections borrow and return. A loan larger than the whole is made when nothing else is out. */
final class MemoryBudget {
    private final long capacity;
    /** In order of asking. Guarded by this, like {@link #lent} and the state of each loan. */
    private final Set<Loan> waiting = new LinkedHashSet<>();

    private long lent;

    MemoryBudget(long capacity) {
        this.capacity = capacity;
    }

    /** Some of the budget, or a place in the queue for it. */
    final class Loan {
        private final int bytes;
        private final Runnable afterWaiting;
        private volatile boolean granted;

        private Loan(int bytes, Runnable afterWaiting) {
            this.bytes = bytes;
            this.afterWaiting = afterWaiting;
        }

        boolean isGranted() {
            return granted;
        }

        /** Returns the bytes, or gives up waiting for them. Ending it again does nothing. */
        void end() {
            for (Loan next : remove(this)) {
                next.afterWaiting.run();
            }
        }
    }

    /** If the loan is not granted at once, {@code afterWaiting} runs on some thread when it is. */
    synchronized Loan borrow(int bytes, Runnable afterWaiting) {
        Loan loan = new Loan(bytes, afterWaiting);
        if (!waiting.isEmpty() || !grant(loan)) {
            waiting.add(loan);
        }
        return loan;
    }

    /** Null if there is no room. */
    synchronized @Nullable Loan tryBorrow(int bytes) {
        Loan loan = new Loan(bytes, () -> {});
        return grant(loan) ? loan : null;
    }

    /** Returns the loans that could be granted as a result. */
    private synchronized List<Loan> remove(Loan ended) {
        if (ended.granted) {
            ended.granted = false;
            lent -= ended.bytes;
        } else {
            waiting.remove(ended);
        }
        if (waiting.isEmpty()) {
            return List.of();
        }
        List<Loan> granted = new ArrayList<>();
        for (Iterator<Loan> queue = waiting.iterator(); queue.hasNext(); queue.remove()) {
            Loan next = queue.next();
            if (!grant(next)) {
                break;
            }
            granted.add(next);
        }
        return granted;
    }

    private boolean grant(Loan loan) {
        boolean fits = lent == 0 || lent + loan.bytes <= capacity;
        if (fits) {
            lent += loan.bytes;
            loan.granted = true;
        }
        return fits;
    }
}
