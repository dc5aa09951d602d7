package io.tablerock.engine;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.StoreUsage;
import io.tablerock.engine.store.Trouble;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A store that counts the rows its scans visit, and can be made to run a hook on each or to skip purges. */
final class ObservedStore implements Store {
    final AtomicLong rowsVisited = new AtomicLong();
    final AtomicLong fetchedBytes = new AtomicLong();
    final AtomicLong splits = new AtomicLong();
    volatile Runnable onRow = () -> {};
    volatile Runnable beforeCommit = () -> {};
    volatile boolean purgesFail;
    volatile boolean estimatesFail;
    final AtomicLong gets = new AtomicLong();

    /** Stands between a commit and its caller, and may or may not make it. */
    volatile Function<Supplier<CompletableFuture<CommitResult>>, CompletableFuture<CommitResult>> aroundCommit =
            Supplier::get;

    /** Keeps expired rows in the store. */
    volatile boolean sweepsFail;
    /** How many rows a scan of memory finds before it misses. */
    volatile int rowsInMemory = Integer.MAX_VALUE;

    private final Store store;

    ObservedStore(Store store) {
        this.store = store;
    }

    @Override
    public View view() {
        View view = store.view();
        return new View() {
            @Override
            public CompletableFuture<?> prepare(List<KeyRange> ranges, int rows) {
                return view.prepare(ranges, rows);
            }

            @Override
            public void scan(KeyRange range, Predicate<Row> visitor) {
                view.scan(range, observed(visitor));
            }

            @Override
            public void scanUncached(KeyRange range, Predicate<Row> visitor) {
                if (sweepsFail && Thread.currentThread().getName().contains("upkeep")) {
                    throw new StoreException("injected");
                }
                view.scanUncached(range, visitor);
            }

            @Override
            public List<Optional<Versioned>> get(List<byte[]> keys) {
                List<Optional<Versioned>> found = view.get(keys);
                rowsVisited.addAndGet(found.size());
                found.stream().flatMap(Optional::stream).forEach(row -> fetchedBytes.addAndGet(row.value().length));
                return found;
            }

            @Override
            public Optional<byte[]> splitPoint(KeyRange range) {
                splits.incrementAndGet();
                return view.splitPoint(range);
            }

            @Override
            public boolean scanMemory(KeyRange range, Predicate<Row> visitor) {
                AtomicInteger rows = new AtomicInteger();
                return view.scanMemory(
                                range, observed(row -> rows.incrementAndGet() <= rowsInMemory && visitor.test(row)))
                        && rows.get() <= rowsInMemory;
            }

            @Override
            public long approximateBytes(KeyRange range) {
                if (estimatesFail) {
                    throw new StoreException.Unreachable("injected");
                }
                return view.approximateBytes(range);
            }

            @Override
            public void close() {
                view.close();
            }
        };
    }

    @Override
    public void purge(KeyRange range) {
        if (purgesFail) {
            throw new StoreException("injected");
        }
        store.purge(range);
    }

    @Override
    public CompletableFuture<Optional<Versioned>> get(byte[] key) {
        gets.incrementAndGet();
        return store.get(key);
    }

    @Override
    public CompletableFuture<CommitResult> commit(List<Mutation> mutations, Purpose purpose) {
        beforeCommit.run();
        return aroundCommit.apply(() -> store.commit(mutations, purpose));
    }

    @Override
    public CompletableFuture<Optional<Versioned>> getLeased(byte[] key) {
        return store.getLeased(key);
    }

    @Override
    public CompletableFuture<?> settle() {
        return store.settle();
    }

    @Override
    public boolean isShared() {
        return store.isShared();
    }

    @Override
    public boolean isCaretaker() {
        return store.isCaretaker();
    }

    @Override
    public long ownVersion(long least) {
        return store.ownVersion(least);
    }

    @Override
    public boolean isOrphan(long version) {
        return store.isOrphan(version);
    }

    @Override
    public long versionFloor() {
        return store.versionFloor();
    }

    @Override
    public Optional<Trouble> trouble() {
        return store.trouble();
    }

    @Override
    public StoreUsage usage() {
        return store.usage();
    }

    @Override
    public void close() {
        store.close();
    }

    private Predicate<Row> observed(Predicate<Row> visitor) {
        return row -> {
            rowsVisited.incrementAndGet();
            onRow.run();
            return visitor.test(row);
        };
    }
}
