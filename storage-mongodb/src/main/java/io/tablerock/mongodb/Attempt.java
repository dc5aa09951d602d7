package io.tablerock.mongodb;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonTimestamp;
import org.jspecify.annotations.Nullable;

/**
 * One try at a commit. The first reads only what it must, and leaves the conditions to the writes' filters. If it loses,
 * later ones are careful: they read every key, and so can say which condition fails. Blocks; not thread-safe.
 */
final class Attempt {
    /** What came of it, unless it threw. */
    sealed interface Outcome {}

    record Done(CommitResult result) implements Outcome {}

    /** Nothing has changed, as leases must first run out. */
    record Recalling(Duration left) implements Outcome {}

    /** As it is read and as it is written, each in a buffer of the driver too, which may be twice the size. */
    private static final int COPIES_OF_A_DERIVED_VALUE = 6;

    private final Cluster cluster;
    private final Finder finder;
    private final Membership membership;
    private final Leases leases;
    private final List<Mutation> mutations;
    private final boolean isCareful;
    private Map<ByteBuffer, Stored> found = Map.of();

    Attempt(Cluster cluster, Membership membership, Leases leases, List<Mutation> mutations, boolean isCareful) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
        this.membership = membership;
        this.leases = leases;
        this.mutations = mutations;
        this.isCareful = isCareful;
    }

    /** Throws {@link Writes.Lost}, {@link StoreException} or whatever a derivation does, and nothing has changed then. */
    Outcome run() {
        List<byte[]> keys =
                mutations.stream().filter(this::isRead).map(Mutation::key).toList();
        found = cluster.memory.using(
                (long) keys.size() * RowMemory.BYTES_PER_SMALL_ROW,
                () -> finder.each(
                        keys, Finder.Fields.SMALL_DOCUMENT, isCareful ? Cluster.LINEARIZABLE : Cluster.LOCAL));
        Optional<Duration> wait = recallLeases();
        return wait.isPresent() ? new Recalling(wait.get()) : cluster.memory.using(derivingBytes(), this::write);
    }

    /** A request's own values have been allowed for, but a small merge can bring a large one here. */
    private long derivingBytes() {
        long values = mutations.stream()
                .filter(mutation -> mutation instanceof Mutation.Derive)
                .flatMap(mutation -> Stream.ofNullable(foundAt(mutation)))
                .mapToLong(Stored::size)
                .sum();
        return COPIES_OF_A_DERIVED_VALUE * Math.min(values, Writes.SENT_BYTES_MAX);
    }

    private Outcome write() {
        try (Writes writes = new Writes(cluster, this::deadline)) {
            for (int i = 0; i < mutations.size(); i++) {
                Mutation mutation = mutations.get(i);
                boolean isPremise = mutation instanceof Mutation.Premise;
                Stored stored = isPremise ? leases.get(mutation.key()).record() : foundAt(mutation);
                if ((isPremise || isRead(mutation)) && !holds(mutation, stored)) {
                    requireCare(isPremise);
                    return new Done(new CommitResult.Rejected(i, Stored.versionOf(stored)));
                }
                if (!isPremise) {
                    cluster.shards.requireAnswering(mutation.key());
                    add(mutation, stored, writes);
                }
            }
            return new Done(writes.commit());
        }
    }

    private boolean isRead(Mutation mutation) {
        if (mutation instanceof Mutation.Premise) {
            return false;
        }
        return isCareful
                || !(mutation instanceof Mutation.Put
                        || (mutation instanceof Mutation.Delete
                                && !mutation.condition().mayBeAbsent()));
    }

    private Optional<Duration> recallLeases() {
        List<Stored> marked = mutations.stream()
                .filter(mutation -> !(mutation instanceof Mutation.Check))
                .flatMap(mutation -> Stream.ofNullable(foundAt(mutation)))
                .filter(stored -> stored.lease() != null)
                .toList();
        if (marked.isEmpty()) {
            return Optional.empty();
        }
        requireCare(false);
        boolean mayLand = mutations.stream().filter(this::isRead).allMatch(each -> holds(each, foundAt(each)));
        return mayLand ? leases.recall(marked) : Optional.empty();
    }

    /** Judges the premises afresh, since a large commit is sent in parts over a while. */
    private BsonTimestamp deadline() {
        BsonTimestamp deadline = membership.deadline();
        for (Mutation mutation : mutations) {
            if (mutation instanceof Mutation.Premise) {
                Leases.Lease lease = leases.get(mutation.key());
                if (!holds(mutation, lease.record())) {
                    throw new Writes.Lost(false);
                }
                deadline = Collections.min(List.of(deadline, lease.deadline()));
            }
        }
        return deadline;
    }

    private void add(Mutation mutation, @Nullable Stored stored, Writes writes) {
        if (mutation instanceof Mutation.Derive derive) {
            addDerived(derive, stored, writes);
        } else if (mutation instanceof Mutation.Write write) {
            if (isRead(write) && (stored == null || stored.lease() != null)) {
                addOver(stored, write, writes);
            } else {
                addUnread(write, writes);
            }
        } else {
            writes.lock(mutation.key(), stored);
        }
    }

    private void addDerived(Mutation.Derive derive, @Nullable Stored stored, Writes writes) {
        boolean writesOwnKey = false;
        for (Mutation.Write write : derived(derive, stored)) {
            cluster.shards.requireAnswering(write.key());
            if (Arrays.equals(write.key(), derive.key())) {
                writesOwnKey = true;
                addOver(stored, write, writes);
            } else if (write instanceof Mutation.Put) {
                addUnread(write, writes);
            } else {
                writes.discard(write.key());
            }
        }
        if (!writesOwnKey) {
            writes.lock(derive.key(), stored);
        }
    }

    private List<Mutation.Write> derived(Mutation.Derive derive, @Nullable Stored stored) {
        Stored whole = stored;
        if (stored != null && stored.value() == null) {
            // One at a time: a hundred small merges can come to 100 MB.
            whole = finder.one(stored.key(), Cluster.LOCAL);
            if (whole == null || !whole.stamp().equals(stored.stamp())) {
                throw new Writes.Lost(false);
            }
        }
        try {
            return derive.writes().apply(Stored.valueOf(whole));
        } catch (RuntimeException refusal) {
            requireCare(false);
            throw refusal;
        }
    }

    /** A write that lands only on exactly what was found. */
    private static void addOver(@Nullable Stored stored, Mutation.Write write, Writes writes) {
        if (write instanceof Mutation.Put put) {
            if (stored == null) {
                writes.insert(put);
            } else {
                writes.replace(stored.unchanged(), put, false);
            }
        } else if (stored == null) {
            writes.lock(write.key(), null);
        } else {
            writes.delete(stored.unchanged());
        }
    }

    /** A write that lands on anything which meets its condition and is not leased. */
    private void addUnread(Mutation.Write write, Writes writes) {
        Condition condition = write.condition();
        if (!(write instanceof Mutation.Put put)) {
            writes.delete(meeting(write));
        } else if (!isCareful && condition.mayBeAbsent() && isLikelyAbsent(condition)) {
            writes.insert(put);
        } else {
            writes.replace(meeting(write), put, condition.mayBeAbsent());
        }
    }

    /** Inserts are much the quickest, and blind writes in company are loads and index entries. */
    private boolean isLikelyAbsent(Condition condition) {
        return condition.versionMax() <= 0 || (condition.equals(Condition.NONE) && mutations.size() > 1);
    }

    private static BsonDocument meeting(Mutation mutation) {
        Condition condition = mutation.condition();
        return Layout.at(mutation.key())
                .append(
                        Layout.VERSION,
                        new BsonDocument("$gte", new BsonInt64(condition.versionMin()))
                                .append("$lte", new BsonInt64(condition.versionMax())))
                .append(Layout.LEASE, new BsonDocument("$exists", BsonBoolean.FALSE));
    }

    /** A quick read may have come from a deposed primary. That is safe to write upon, but not to answer from. */
    private void requireCare(boolean isSureAnyway) {
        if (!isCareful && !isSureAnyway) {
            throw new Writes.Lost(false);
        }
    }

    private @Nullable Stored foundAt(Mutation mutation) {
        return found.get(ByteBuffer.wrap(mutation.key()));
    }

    private static boolean holds(Mutation mutation, @Nullable Stored stored) {
        return mutation.condition().holdsFor(Stored.versionOf(stored));
    }
}
