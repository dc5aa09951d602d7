package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.Expiry;
import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
 */
public final class ExpiryClock {
    private final Store store;
    private final Catalogue catalogue;
    private final Timestamps timestamps;
    private final AtomicLong latest = new AtomicLong();
    private final AtomicLong recorded = new AtomicLong();

    /** Blocks, to read the recorded time. */
    public ExpiryClock(Store store, Catalogue catalogue, Timestamps timestamps) {
        this.store = store;
        this.catalogue = catalogue;
        this.timestamps = timestamps;
        store.get(StoreKeys.expiryTime()).join().ifPresent(stored -> onRecorded(stored.version()));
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
        Cutoff cutoff = new Cutoff(table.record().expiry().cutoffAt(now));
        return read.apply(cutoff)
                .thenCompose(result -> latestExpiry(table)
                        .thenCompose(expiry -> cutoff.newestHidden() <= expiry.cutoffAt(recordedBefore)
                                ? completedFuture(result)
                                : recordIfPossible(now)
                                        .thenCompose(done -> latestExpiry(table))
                                        .thenCompose(settled -> read.apply(new Cutoff(settled.cutoffAt(now))))));
    }

    /** The time, recorded, for a read that is too long to run twice. Blocks; call it before taking the view. */
    public long recordNow() {
        long now = now();
        recordIfPossible(now).join();
        return now;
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
