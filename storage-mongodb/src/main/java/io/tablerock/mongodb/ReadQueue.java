package io.tablerock.mongodb;

import io.tablerock.engine.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongPredicate;

/**
 * Group commit, for reads. A linearizable read costs its shard a write to a majority, however many keys it asks for. So
 * the reads that arrive while a call is under way wait, and then go in the next. A read never joins a call that has
 * begun, and is therefore as fresh as one made alone. If a shared call fails, each of its reads is tried alone. Safe from any thread; nothing blocks.
 */
final class ReadQueue {
    static final int KEYS_MAX = 64;

    /** A call that takes longer, on a router that hangs or a row that is locked, does not keep newcomers waiting. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    @SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
    private record Read(byte[] key, long startNanos, CompletableFuture<Finder.Reading> answer) {}

    private final Executor threads;
    private final Function<List<byte[]>, Finder.Reading> call;
    private final LongPredicate isOverdue;

    /** Guarded by this, like the two below. Requests bound its length, as each has one read under way. */
    private final Queue<Read> waiting = new ArrayDeque<>();

    private int callers;
    private long lastCallNanos;

    /** {@code isOverdue} is given the time at which a read arrived. */
    ReadQueue(Executor threads, Function<List<byte[]>, Finder.Reading> call, LongPredicate isOverdue) {
        this.threads = threads;
        this.call = call;
        this.isOverdue = isOverdue;
    }

    /** Throws {@link RejectedExecutionException} if the threads do. */
    synchronized CompletableFuture<Finder.Reading> read(byte[] key) {
        Read read = new Read(key, System.nanoTime(), new CompletableFuture<>());
        if (callers == 0 || read.startNanos - lastCallNanos > PATIENCE_NANOS) {
            threads.execute(this::callUntilNoneWait);
            callers++;
            lastCallNanos = read.startNanos;
        }
        waiting.add(read);
        return read.answer;
    }

    private void callUntilNoneWait() {
        for (List<Read> reads = next(); !reads.isEmpty(); reads = next()) {
            answer(reads);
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
            lastCallNanos = System.nanoTime();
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
            Finder.Reading reading = call.apply(timely.stream().map(Read::key).toList());
            timely.forEach(read -> read.answer.complete(reading));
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
