package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.Workers;
import io.tablerock.protocol.model.Ticks;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * The time by which rows expire, which sees to it that a row once found expired never comes back. Safe from any thread.
 *
 * <p>Invariants:
 *
 * <ol>
 *   <li>The time never falls. It follows the wall clock, not the Timestamps, which a restore may push far ahead.
 *   <li>Nobody is told that a row has expired until a time by which it had is recorded in the store. So neither a
 *       restart nor a clock that steps back undoes it. Rows that nobody looks for cost no write.
 *   <li>A commit that rests on rows being alive, such as a merge or a longer time to live, is {@linkplain #guard held}
 *       to no later time having been recorded.
 * </ol>
 *
 * In a shared store the recorded time is a key that all servers would contend for. So reads look it up, and commits are
 * held to it, only when they meet a row that is about to expire.
 */
public final class ExpiryClock {
    /** More than the clocks of two servers may differ, and a commit may take, together. */
    private static final long SHARED_DOUBT_TICKS = 30 * Ticks.PER_SECOND;

    private static final int QUEUED_REREADS_MAX = 16 * 1024;

    private final Store store;
    private final Catalogue catalogue;
    private final Timestamps timestamps;
    private final long doubt;

    /** Takes a second read off the thread that committed the time. It ends by itself when idle. */
    private final Executor rereaders = Workers.bounded("reread", 1, QUEUED_REREADS_MAX);

    private final AtomicLong latest = new AtomicLong();
    private final AtomicLong recorded = new AtomicLong();

    /** Blocks, to read the recorded time. */
    public ExpiryClock(Store store, Catalogue catalogue, Timestamps timestamps) {
        this.store = store;
        this.catalogue = catalogue;
        this.timestamps = timestamps;
        this.doubt = store.isShared() ? SHARED_DOUBT_TICKS : 0;
        Commits.await(lookUp());
    }

    public long now() {
        return latest.accumulateAndGet(timestamps.wallClock(), Math::max);
    }

    /** Runs a read that hides expired rows. If it is the first to find one expired, it runs again once that is recorded. */
    public <T> CompletableFuture<T> read(Table table, Function<Cutoff, CompletableFuture<T>> read) {
        if (table.record().expiry().isNone()) {
            return read.apply(Cutoff.NONE);
        }
        long recordedBefore = recorded.get();
        long now = now();
        Expiry rule = table.record().expiry();
        Cutoff cutoff = new Cutoff(rule.cutoffAt(now), rule.cutoffAt(now + doubt));
        return read.apply(cutoff)
                .thenCompose(result -> (cutoff.showedDoubtful() ? lookUp() : completedFuture(0L))
                        .thenCompose(recordedNow -> latestExpiry(table)
                                .thenCompose(expiry ->
                                        recordedNow <= now && cutoff.newestHidden() <= expiry.cutoffAt(recordedBefore)
                                                ? completedFuture(result)
                                                : readAt(Math.max(now, recordedNow), table, read))));
    }

    /**
     * The time, recorded, for a read of these tables that is too long to run twice; or 0 if none of them has a time to live.
     * Blocks; call it before taking the view.
     */
    public long recordedTimeFor(List<Table> tables) {
        if (tables.stream().allMatch(table -> table.record().expiry().timeToLive() == 0)) {
            return 0;
        }
        if (doubt > 0) {
            Commits.await(lookUp());
        }
        long now = now();
        recordIfPossible(now).join();
        return now;
    }

    /**
     * Call this before deleting rows that have expired by {@code now}. In a shared store, a longer time to live may be on
     * its way that was judged at an earlier time, and only a recorded time turns it back. Blocks, and throws if it fails.
     */
    public void beforeDeletingAt(long now) {
        if (store.isShared()) {
            Commits.await(record(now));
        }
    }

    /** How close to its expiry, in ticks, a row may have been found expired by another server. */
    long doubt() {
        return doubt;
    }

    long recorded() {
        return recorded.get();
    }

    /** Fails a commit if a time after {@code now} has been recorded. */
    static Mutation guard(long now) {
        return new Mutation.Check(StoreKeys.expiryTime(), noLaterThan(now));
    }

    CompletableFuture<?> record(long now) {
        if (now <= recorded.get()) {
            return completedFuture(now);
        }
        Mutation put = new Mutation.Put(StoreKeys.expiryTime(), noLaterThan(now), now, new byte[0]);
        return Commits.attempt(store, List.of(put), Purpose.FREE, 1)
                .thenAccept(overtaken -> onRecorded(
                        overtaken.map(by -> by.foundVersion().orElseThrow()).orElse(now)));
    }

    /** Learns of a recorded time. */
    void onRecorded(long time) {
        latest.accumulateAndGet(time, Math::max);
        recorded.accumulateAndGet(time, Math::max);
    }

    private <T> CompletableFuture<T> readAt(long time, Table table, Function<Cutoff, CompletableFuture<T>> read) {
        return recordIfPossible(time)
                .thenCompose(done -> latestExpiry(table))
                .thenComposeAsync(settled -> read.apply(new Cutoff(settled.cutoffAt(time), 0)), rereaders);
    }

    /** Learns the recorded time from the store. */
    CompletableFuture<Long> lookUp() {
        return store.get(StoreKeys.expiryTime()).thenApply(stored -> {
            long time = stored.map(Versioned::version).orElse(0L);
            onRecorded(time);
            return time;
        });
    }

    /** Reads go on while the store takes no writes. */
    private CompletableFuture<Boolean> recordIfPossible(long now) {
        return record(now).handle((done, failure) -> failure == null);
    }

    private CompletableFuture<Expiry> latestExpiry(Table table) {
        return catalogue
                .latest(table)
                .thenApply(latestTable -> latestTable.orElse(table).record().expiry());
    }

    private static Condition noLaterThan(long time) {
        return new Condition(true, Long.MIN_VALUE, time);
    }
}
