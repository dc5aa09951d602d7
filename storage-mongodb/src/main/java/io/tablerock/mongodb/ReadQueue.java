package io.tablerock.mongodb;

import io.tablerock.engine.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * Group commit, for reads. A linearizable read costs its shard a write to a majority, however many keys it asks for. So
 * the reads that arrive while a call is under way wait, and then go in the next. A read never joins a call that has
 * begun, and is therefore as fresh as one made alone. If a shared call fails, each of its reads is tried alone.
 *
 * <p>Safe from any thread; nothing blocks.
 */
final class ReadQueue {
    static final int KEYS_MAX = 64;

    /** So that one shard in trouble leaves threads for the others. */
    private static final int CALLERS_MAX = Cluster.THREADS / 4;

    /** Makes one call, and answers its reads while it still has the memory for them. Throws if the call fails. */
    interface Caller {
        void call(List<byte[]> keys, Consumer<Finder.Reading> answer);
    }

    @SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
    private record Read(byte[] key, long startNanos, CompletableFuture<Finder.Reading> answer) {}

    private final Executor threads;
    private final Executor afterPatience;
    private final Caller caller;
    private final LongPredicate isOverdue;

    /** Guarded by this, like the fields below. Requests bound its length, as each has one read under way. */
    private final Queue<Read> waiting = new ArrayDeque<>();

    private int callers;
    private long callsBegun;
    private boolean isWatched;

    /**
     * @param afterPatience runs a task once a call has had its time. One that takes longer, on a router that hangs or a
     *     row that is locked, then keeps no other read waiting
     * @param isOverdue is given the time at which a read arrived
     */
    ReadQueue(Executor threads, Executor afterPatience, Caller caller, LongPredicate isOverdue) {
        this.threads = threads;
        this.afterPatience = afterPatience;
        this.caller = caller;
        this.isOverdue = isOverdue;
    }

    /** Throws {@link RejectedExecutionException} if the threads do. */
    synchronized CompletableFuture<Finder.Reading> read(byte[] key) {
        Read read = new Read(key, System.nanoTime(), new CompletableFuture<>());
        if (callers == 0) {
            addCaller();
        } else {
            watch();
        }
        waiting.add(read);
        return read.answer;
    }

    private void addCaller() {
        threads.execute(() -> {
            for (List<Read> reads = next(); !reads.isEmpty(); reads = next()) {
                answer(reads);
            }
        });
        callers++;
    }

    private void watch() {
        if (!isWatched) {
            isWatched = true;
            long begunBefore = callsBegun;
            afterPatience.execute(() -> relieveIfStuck(begunBefore));
        }
    }

    private synchronized void relieveIfStuck(long begunBefore) {
        isWatched = false;
        if (!waiting.isEmpty()) {
            if (callsBegun == begunBefore && callers < CALLERS_MAX) {
                addCaller();
            }
            watch();
        }
    }

    /** Empty, once this caller has left. */
    private synchronized List<Read> next() {
        List<Read> reads = new ArrayList<>();
        while (reads.size() < KEYS_MAX && !waiting.isEmpty()) {
            reads.add(waiting.remove());
        }
        if (reads.isEmpty()) {
            callers--;
        } else {
            callsBegun++;
        }
        return reads;
    }

    private void answer(List<Read> reads) {
        List<Read> timely = new ArrayList<>();
        for (Read read : reads) {
            if (isOverdue.test(read.startNanos)) {
                read.answer.completeExceptionally(new StoreException.Unreachable(Cluster.UNREACHABLE));
            } else {
                timely.add(read);
            }
        }
        if (timely.isEmpty()) {
            return;
        }
        try {
            caller.call(
                    timely.stream().map(Read::key).toList(),
                    reading -> timely.forEach(read -> read.answer.complete(reading)));
        } catch (RuntimeException failure) {
            if (timely.size() == 1) {
                timely.get(0).answer.completeExceptionally(failure);
            } else {
                timely.forEach(this::answerAlone);
            }
        }
    }

    private void answerAlone(Read read) {
        try {
            threads.execute(() -> answer(List.of(read)));
        } catch (RejectedExecutionException fullOrClosed) {
            read.answer.completeExceptionally(fullOrClosed);
        }
    }
}
