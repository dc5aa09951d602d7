package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This server's place among those that share the cluster, kept up by a heartbeat. Safe from any thread.
 *
 * <p>Each server has one of 256 slots, and draws only versions that leave its slot's number when divided by 256. So no
 * two draw the same, whatever their clocks say. A slot passes on when its server has left or has long been silent, and
 * the next holder starts above every version that the slots have on record. One server also has the caretaker's seat.
 */
final class Membership implements AutoCloseable {
    private static final int SLOTS = 256;
    private static final String CARETAKER = "caretaker";
    private static final String OWNER = "owner";
    private static final String BEAT = "beat";

    /** The greatest version drawn, as of the last beat. */
    private static final String DRAWN = "drawn";

    /** Versions up to this one were drawn by earlier holders. */
    private static final String FLOOR = "floor";

    static final Document VACANT =
            new Document(OWNER, null).append(BEAT, Instant.EPOCH).append(DRAWN, 0L);

    private static final FindOneAndUpdateOptions AS_CHANGED =
            new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER);

    private static final Duration BEAT_INTERVAL = Duration.ofMillis(500);
    private static final Duration CARETAKER_SILENCE_MAX = Duration.ofSeconds(3);

    /** More than a server can have drawn since its last beat. It is ten seconds, as versions are ticks. */
    private static final long UNRECORDED_VERSIONS = 100_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

    private record Slot(int number, long floor) {}

    /** Of this process. No other ever has it. */
    final String name = UUID.randomUUID().toString();

    private final Cluster cluster;
    private final Timing timing;

    private final ScheduledExecutorService heart = new ScheduledThreadPoolExecutor(1, Workers.named("heartbeat"));
    private final AtomicLong drawn = new AtomicLong();

    /** The floors of slots that were found alive since the last beat. */
    private final Map<Integer, Long> living = new ConcurrentHashMap<>();

    private volatile Slot slot;
    private volatile int beatSeconds;
    private volatile boolean isCaretaker;

    /** Guarded by this. */
    private boolean wasClockSound = true;

    /** Throws {@link StoreException} or {@link MongoException}. */
    Membership(Cluster cluster, Timing timing) {
        this.cluster = cluster;
        this.timing = timing;
        this.slot = takeSlot();
        beat();
        cluster.trouble().ifPresent(reason -> {
            close();
            throw new StoreException(reason);
        });
        claimCaretaking();
        var unused = heart.scheduleWithFixedDelay(
                this::keepUp, BEAT_INTERVAL.toMillis(), BEAT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The ids of the documents that servers hold. */
    static Stream<Object> seats() {
        return Stream.concat(IntStream.range(0, SLOTS).boxed(), Stream.of(CARETAKER));
    }

    long versionFloor() {
        return slot.floor;
    }

    long ownVersion(long least) {
        Slot own = slot;
        long from = Math.max(least, own.floor + 1);
        long version = from + Math.floorMod(own.number - from, SLOTS);
        drawn.accumulateAndGet(version, Math::max);
        return version;
    }

    /** Blocks. */
    boolean isOrphan(long version) {
        int number = Math.floorMod(version, SLOTS);
        Long floor = living.get(number);
        if (floor == null) {
            BsonDocument holder = cluster.call(() -> cluster.servers
                    .withReadConcern(ReadConcern.LINEARIZABLE)
                    .find(Filters.and(Filters.eq(number), Filters.nor(vacantAfter(timing.presumedDead()))))
                    .first());
            if (holder == null) {
                return true;
            }
            floor = holder.getInt64(FLOOR).getValue();
            living.put(number, floor);
        }
        return version <= floor;
    }

    boolean isCaretaker() {
        return isCaretaker;
    }

    /** The cluster's time at the last beat. All servers' beats go to one shard, so a later beat never has less. */
    int beatSeconds() {
        return beatSeconds;
    }

    /** Until when the shards are to take a write that rests on what is read from now on. */
    BsonTimestamp deadline() {
        return new BsonTimestamp(beatSeconds + timing.fenceSeconds() + 1, 0);
    }

    /** Blocks, and throws {@link StoreException} or {@link MongoException}. */
    synchronized void beat() {
        try (ClientSession session = cluster.client.startSession()) {
            // A call to a primary that hangs lasts its whole timeout, however soon another is elected.
            MongoCollection<BsonDocument> seats = cluster.answers()
                    ? cluster.servers
                    : cluster.hastyDatabase.getCollection(Layout.SERVERS, BsonDocument.class);
            long sentNanos = System.nanoTime();
            BsonDocument signed;
            while ((signed = seats.findOneAndUpdate(session, own(slot.number), signOfLife(), AS_CHANGED)) == null) {
                slot = takeSlot();
            }
            // Not the cluster's time, which one fast clock on any replica would push ahead for good.
            cluster.clock.learn(signed.getDateTime(BEAT).getValue(), sentNanos);
            beatSeconds = requireNonNull(session.getOperationTime()).getTime();
        }
    }

    @Override
    public void close() {
        heart.shutdownNow();
        synchronized (this) {
            try {
                if (cluster.answers()) {
                    cluster.servers.updateMany(
                            Filters.eq(OWNER, name), Updates.combine(signOfLife(), Updates.set(OWNER, null)));
                }
            } catch (MongoException failure) {
                cluster.warn(failure); // The others will take this server for dead instead.
            }
        }
    }

    private synchronized void keepUp() {
        if (heart.isShutdown()) {
            return;
        }
        living.clear();
        try {
            beat();
            if (isClockSound()) {
                claimCaretaking();
            } else {
                isCaretaker = false;
            }
            if (!cluster.answers()) {
                LOG.info("MongoDB answers again");
            }
            cluster.setAnswers(true);
        } catch (RuntimeException failure) {
            if (cluster.answers() && !heart.isShutdown()) {
                LOG.warn("Requests are refused until MongoDB can be reached: {}", Cluster.reasonOf(failure));
                cluster.setAnswers(false);
            }
            isCaretaker = false;
        }
    }

    private synchronized boolean isClockSound() {
        Optional<String> trouble = cluster.clock.trouble();
        if (wasClockSound) {
            trouble.ifPresent(reason -> LOG.warn("Requests are refused. {}", reason));
        }
        wasClockSound = trouble.isEmpty();
        return wasClockSound;
    }

    private void claimCaretaking() {
        Bson free = Filters.or(own(CARETAKER), Filters.and(Filters.eq(CARETAKER), vacantAfter(CARETAKER_SILENCE_MAX)));
        isCaretaker = cluster.servers.updateOne(free, taking()).getMatchedCount() == 1;
    }

    private Slot takeSlot() {
        Bson slots = Filters.lt(Layout.KEY, SLOTS);
        long floor = 0;
        for (BsonDocument each : cluster.servers.find(slots)) {
            floor = Math.max(floor, each.getInt64(DRAWN).getValue());
        }
        // The one that has rested longest is the least likely to have a holder that was only paused.
        BsonDocument before = cluster.servers.findOneAndUpdate(
                Filters.and(slots, vacantAfter(timing.presumedDead())),
                Updates.combine(taking(), Updates.set(FLOOR, floor)),
                new FindOneAndUpdateOptions().sort(Sorts.ascending(BEAT)));
        if (before == null) {
            throw new StoreException(SLOTS + " servers are using it, which is the most that can");
        }
        long unrecorded = before.isNull(OWNER) ? 0 : UNRECORDED_VERSIONS;
        return new Slot(
                before.getInt32(Layout.KEY).getValue(),
                Math.max(floor, before.getInt64(DRAWN).getValue() + unrecorded));
    }

    private Bson own(Object seat) {
        return Filters.and(Filters.eq(seat), Filters.eq(OWNER, name));
    }

    private Bson taking() {
        return Updates.combine(
                Updates.set(OWNER, name), Updates.set("format", Setup.FORMAT), Updates.currentDate(BEAT));
    }

    private Bson signOfLife() {
        return Updates.combine(Updates.currentDate(BEAT), Updates.max(DRAWN, drawn.get()));
    }

    /** By the cluster's clock, so that the servers' clocks do not matter. */
    private static Bson vacantAfter(Duration silence) {
        Document lastSign = new Document("$subtract", List.of("$$NOW", silence.toMillis()));
        return Filters.or(Filters.eq(OWNER, null), Filters.expr(new Document("$lt", List.of("$" + BEAT, lastSign))));
    }
}
