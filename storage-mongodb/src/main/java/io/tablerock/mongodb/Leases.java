package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.model.Updates;
import io.tablerock.engine.store.Workers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bson.BsonBoolean;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Answers for a few records from memory, and yet never with a value that another server has replaced.
 *
 * <ol>
 *   <li>A value is kept only if its document was marked as leased, and only for the lease's time from before the read.
 *   <li>No write matches a marked document. The writer first marks it as recalled, which stops new leases, and waits
 *       until the old ones have run out. Meanwhile readers go to the cluster each time. A writer that is the mark's only holder just drops its own lease.
 *   <li>The write names that recall, and takes the mark away. A recall that nobody follows up is undone by a reader.
 * </ol>
 *
 * An absent record has nowhere to bear the mark, so its absence is never kept. Safe from any thread.
 */
final class Leases implements AutoCloseable {
    private static final int ENTRIES_MAX = 10_000;
    private static final int ABANDONED_RECALL_SECONDS = 10;

    /** Allows for two machines' timers running at different rates. */
    private static final int WAIT_PERCENT = 102;

    /** A record, or null, and the deadline for writes that rest on it. */
    record Lease(@Nullable Stored record, BsonTimestamp deadline, long startNanos, AtomicBoolean isBeingRenewed) {}

    private record Recall(ByteBuffer key, BsonValue mark) {}

    private final Cluster cluster;
    private final Finder finder;
    private final Membership membership;
    private final long leaseNanos;
    private final Map<ByteBuffer, Lease> held = new ConcurrentHashMap<>();

    /** When each recall was first seen. */
    private final Map<Recall, Long> recalls = new ConcurrentHashMap<>();

    /** Its own threads, so that a queue of requests cannot make leases lapse and so double the requests' cost. */
    private final ExecutorService renewals = Workers.bounded("lease", 16, ENTRIES_MAX);

    /** Counts the leases given up early. A read that was under way at such a time is not kept. Guarded by this. */
    private long surrenders;

    Leases(Cluster cluster, Membership membership, Timing timing) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
        this.membership = membership;
        this.leaseNanos = timing.lease().toNanos();
    }

    /** Does not block. */
    Optional<Lease> inMemory(byte[] key) {
        Lease lease = held.get(ByteBuffer.wrap(key));
        long age = lease == null ? leaseNanos : System.nanoTime() - lease.startNanos;
        if (lease == null || age >= leaseNanos) {
            return Optional.empty();
        }
        if (age >= leaseNanos / 2 && !lease.isBeingRenewed.getAndSet(true)) {
            // If this fails, the next reader meets the failure itself.
            var unused = renewals.submit(() -> fetch(key));
        }
        return Optional.of(lease);
    }

    /** Blocks. */
    Lease get(byte[] key) {
        return inMemory(key).orElseGet(() -> fetch(key));
    }

    /**
     * Moves the recall of these documents along, and returns how long to wait before reading them again; or nothing, if
     * they may be written as they are. They must come from a linearizable read. Blocks.
     */
    Optional<Duration> recall(List<Stored> marked) {
        List<byte[]> leased = marked.stream()
                .filter(record -> BsonBoolean.TRUE.equals(record.lease()))
                .map(Stored::key)
                .toList();
        if (!leased.isEmpty()) {
            cluster.call(() -> cluster.rows.updateMany(
                    Layout.atAny(leased).append(Layout.LEASE, BsonBoolean.TRUE),
                    Updates.currentTimestamp(Layout.LEASE)));
            return Optional.of(Duration.ZERO);
        }
        long now = System.nanoTime();
        recalls.values().removeIf(seen -> now - seen > TimeUnit.MINUTES.toNanos(1));
        marked.stream().filter(this::isSoleHolder).forEach(this::surrender);
        return marked.stream()
                .filter(record -> !isSoleHolder(record))
                .map(record -> new Recall(ByteBuffer.wrap(record.key()), requireNonNull(record.lease())))
                .map(recall -> recalls.computeIfAbsent(recall, first -> now) + leaseNanos * WAIT_PERCENT / 100 - now)
                .max(Long::compare)
                .filter(left -> left > 0)
                .map(Duration::ofNanos);
    }

    /** For when their deadlines have proved too early. */
    void dropAll() {
        held.clear();
    }

    @Override
    public void close() {
        renewals.shutdownNow();
    }

    private boolean isSoleHolder(Stored record) {
        return membership.name.equals(record.holder());
    }

    private synchronized void surrender(Stored record) {
        surrenders++;
        held.remove(ByteBuffer.wrap(record.key()));
    }

    private synchronized long surrenders() {
        return surrenders;
    }

    private Lease fetch(byte[] key) {
        long start = System.nanoTime();
        long surrendersBefore = surrenders();
        BsonTimestamp deadline = membership.deadline();
        Stored record = finder.one(key, Cluster.LINEARIZABLE);
        Lease lease = new Lease(record, deadline, start, new AtomicBoolean());
        if (record != null && mark(record)) {
            keep(key, lease, surrendersBefore);
        }
        return lease;
    }

    private synchronized void keep(byte[] key, Lease lease, long surrendersBefore) {
        if (held.size() >= ENTRIES_MAX) {
            dropAll();
        }
        if (surrenders == surrendersBefore) {
            held.put(ByteBuffer.wrap(key), lease);
        }
    }

    /** Whether the document, with the value that was read, is marked as leased to this server or to several. */
    private boolean mark(Stored record) {
        if (record.lease() instanceof BsonTimestamp recalled
                && membership.beatSeconds() - recalled.getTime() < ABANDONED_RECALL_SECONDS) {
            return false;
        }
        if (!BsonBoolean.TRUE.equals(record.lease())) {
            return change(
                    record,
                    Updates.combine(Updates.set(Layout.LEASE, true), Updates.set(Layout.HOLDER, membership.name)));
        }
        return record.holder() == null || isSoleHolder(record) || change(record, Updates.unset(Layout.HOLDER));
    }

    private boolean change(Stored record, Bson update) {
        return cluster.call(() -> cluster.rows.updateOne(record.unchanged(), update))
                        .getMatchedCount()
                == 1;
    }
}
