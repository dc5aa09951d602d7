package io.tablerock.mongodb;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.mongodb.MongoException;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Purpose;
import io.tablerock.engine.store.Store;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.StoreUsage;
import io.tablerock.engine.store.Trouble;
import io.tablerock.engine.store.UsageGate;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.bson.Document;

/** A {@link Store} in one MongoDB database, shared with any other servers that name it. */
final class MongoStore implements Store {

    private static final Duration IDLE_LOOK_INTERVAL = Duration.ofSeconds(1);
    private static final Duration SPACE_LOOK_INTERVAL = Duration.ofSeconds(30);

    final Membership membership;

    private final Cluster cluster;

    private final Finder finder;
    private final Leases leases;
    private final Fence fence;
    private final Ranges ranges;
    private final Committer committer;

    private final Reads reads;
    private final ShardWatch shardWatch;
    private final ScheduledExecutorService watch = new ScheduledThreadPoolExecutor(1, Workers.named("watch"));
    private final UsageGate gate = new UsageGate();
    private final AtomicLong openViews = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile long storedBytes;
    private volatile long freeBytes;

    private MongoStore(Cluster cluster, Timing timing) {
        this.cluster = cluster;
        this.membership = new Membership(cluster, timing);
        this.finder = new Finder(cluster);
        this.leases = new Leases(cluster, membership, timing);
        this.fence = new Fence(cluster, membership);
        this.ranges = new Ranges(cluster);
        this.committer = new Committer(cluster, membership, leases);
        this.reads = new Reads(cluster);
        this.shardWatch = new ShardWatch(cluster);
        Chores.repeat(watch, SPACE_LOOK_INTERVAL, this::measureSpace);
        Chores.repeat(watch, IDLE_LOOK_INTERVAL, () -> {
            if (isCaretaker()) {
                fence.abortIdleTransactions();
            }
        });
    }

    /** Throws {@link StoreException}. */
    static MongoStore open(MongoLocation location, Timing timing, InstantSource wallClock) {
        Cluster cluster = new Cluster(location, wallClock);
        try {
            Setup.ensure(cluster);
            return new MongoStore(cluster, timing);
        } catch (MongoException | StoreException failure) {
            String reason = cluster.failedHandshake()
                    ? "the TLS handshake failed; does Java trust its certificate, and does that name this host?"
                    : Cluster.reasonOf(failure);
            cluster.close();
            throw new StoreException("cannot use " + location + ": " + reason);
        }
    }

    @Override
    public CompletableFuture<Optional<Versioned>> get(byte[] key) {
        checkOpen();
        return reads.get(key);
    }

    @Override
    public CompletableFuture<Optional<Versioned>> getLeased(byte[] key) {
        checkOpen();
        return leases.inMemory(key)
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> reads.later(() -> leases.get(key)))
                .thenApply(lease -> Stored.valueOf(lease.record()));
    }

    @Override
    public View view() {
        if (!gate.tryEnter()) {
            throw new StoreException("the store is closed");
        }
        openViews.incrementAndGet();
        return new SnapshotView(finder, ranges, cluster.memory, reads, () -> {
            openViews.decrementAndGet();
            gate.leave();
        });
    }

    @Override
    public CompletableFuture<CommitResult> commit(List<Mutation> mutations, Purpose purpose) {
        if (!gate.tryEnter()) {
            return completedFuture(new CommitResult.Unavailable("The server is stopping."));
        }
        return committer.submit(mutations).whenComplete((result, failure) -> gate.leave());
    }

    @Override
    public void purge(KeyRange range) {
        checkOpen();
        ranges.purge(range);
    }

    @Override
    public CompletableFuture<?> settle() {
        checkOpen();
        return fence.settle();
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public boolean isCaretaker() {
        return membership.isCaretaker();
    }

    @Override
    public long versionFloor() {
        return membership.versionFloor();
    }

    @Override
    public long ownVersion(long least) {
        return membership.ownVersion(least);
    }

    @Override
    public boolean isOrphan(long version) {
        return membership.isOrphan(version);
    }

    @Override
    public Optional<Trouble> trouble() {
        return cluster.trouble()
                .map(reason -> new Trouble(Trouble.Extent.EVERYTHING, reason))
                .or(cluster.shards::trouble);
    }

    /** A sync is a commit that a majority has acknowledged, and a write failure one whose outcome is unknown. */
    @Override
    public StoreUsage usage() {
        return new StoreUsage(
                committer.landed.sum(),
                committer.landedNanos.sum(),
                0,
                committer.inDoubt.sum(),
                storedBytes,
                freeBytes,
                committer.pending.get(),
                openViews.get());
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        gate.close();
        watch.shutdownNow();
        shardWatch.close();
        reads.close();
        committer.close();
        fence.close();
        leases.close();
        membership.close();
        cluster.close();
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new StoreException("the store is closed");
        }
    }

    private void measureSpace() {
        Document space = cluster.statistics();
        storedBytes = space.<Number>get("totalSize", 0).longValue();
        freeBytes = space.<Number>get("fsTotalSize", 0).longValue()
                - space.<Number>get("fsUsedSize", 0).longValue();
    }
}
