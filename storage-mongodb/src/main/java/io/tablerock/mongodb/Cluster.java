package io.tablerock.mongodb;

import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.connection.ServerDescription;
import io.tablerock.engine.store.StoreException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.codecs.configuration.CodecRegistries;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection to MongoDB, with every setting that correctness rests on. Safe from any thread; calls block. */
final class Cluster implements AutoCloseable {
    /** For reads, and as many again for writes. Each spends its time waiting for one call. */
    static final int THREADS = 128;

    static final String UNREACHABLE = "The MongoDB cluster does not answer.";
    static final BsonDocument LINEARIZABLE = ReadConcern.LINEARIZABLE.asDocument();
    static final BsonDocument LOCAL = ReadConcern.LOCAL.asDocument();

    /** Room for the heartbeat, the scan threads and background work beside {@link #THREADS}. */
    private static final int CONNECTIONS_MAX = 4 * THREADS;

    private static final int SNAPSHOT_TOO_OLD = 239;
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);

    final MongoClient client;
    final MongoDatabase database;
    /** With a third of the timeout, for calls that will be made again. */
    final MongoDatabase hastyDatabase;

    final MongoCollection<BsonDocument> rows;
    final MongoCollection<BsonDocument> servers;
    final Duration timeout;
    final ClockCheck clock;
    final Shards shards = new Shards();
    final RowMemory memory = new RowMemory();

    /** The read concern for what clients read. */
    final BsonDocument fresh;

    /** Marks the work of all servers of this database in the cluster's lists and logs. */
    final String applicationName;

    private final AtomicLong lastWarningSecond = new AtomicLong(Long.MIN_VALUE);
    private volatile boolean answers = true;

    Cluster(MongoLocation location) {
        this(location, InstantSource.system());
    }

    Cluster(MongoLocation location, InstantSource wallClock) {
        clock = new ClockCheck(wallClock);
        timeout = location.timeout();
        fresh = new ReadConcern(location.readLevel()).asDocument();
        applicationName = "tablerock/" + location.database();
        client = MongoClients.create(MongoClientSettings.builder()
                .applyToConnectionPoolSettings(pool -> pool.maxSize(CONNECTIONS_MAX))
                .applyConnectionString(location.uri)
                .applicationName(applicationName)
                .timeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .readPreference(ReadPreference.primary())
                .readConcern(ReadConcern.MAJORITY)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true))
                // A retry carries the first try's number, so the cluster applies it once however its primaries change.
                .retryWrites(true)
                .build());
        database = client.getDatabase(location.database())
                .withCodecRegistry(CodecRegistries.fromRegistries(
                        CodecRegistries.fromCodecs(Reply.CODEC), MongoClientSettings.getDefaultCodecRegistry()));
        hastyDatabase = database.withTimeout(timeout.toMillis() / 3 + 1, TimeUnit.MILLISECONDS);
        rows = database.getCollection(Layout.ROWS, BsonDocument.class);
        servers = database.getCollection(Layout.SERVERS, BsonDocument.class);
    }

    MongoDatabase admin() {
        return client.getDatabase("admin");
    }

    /** What the config servers have on record for the rows, or null if those are not sharded. */
    @Nullable
    BsonDocument sharding() {
        return client.getDatabase("config")
                .getCollection("collections", BsonDocument.class)
                .find(Filters.and(Filters.eq(rows.getNamespace().getFullName()), Filters.ne("unsplittable", true)))
                .first();
    }

    Document statistics() {
        return call(() -> database.runCommand(new Document("dbStats", 1)));
    }

    /** As the last heartbeat found it. */
    boolean answers() {
        return answers;
    }

    void setAnswers(boolean answers) {
        this.answers = answers;
    }

    /** Why this server must neither read nor write now, if so. */
    Optional<String> trouble() {
        return answers ? clock.trouble() : Optional.of(UNREACHABLE);
    }

    /** Throws {@link StoreException.Unreachable} if there is {@link #trouble}. */
    void requireSound() {
        trouble().ifPresent(reason -> {
            throw new StoreException.Unreachable(reason);
        });
    }

    /** Whether work that arrived at this time has waited for so long that it is better refused than begun. */
    boolean isOverdue(long arrivalNanos) {
        return System.nanoTime() - arrivalNanos > timeout.toNanos();
    }

    /** Makes a call that is safe to repeat, and throws {@link StoreException} if it fails or is bound to. */
    <T> T call(Supplier<T> call) {
        requireSound();
        try {
            try {
                return call.get();
            } catch (MongoSocketException routerLost) {
                return call.get();
            }
        } catch (MongoException failure) {
            if (failure.getCode() == SNAPSHOT_TOO_OLD) {
                throw new StoreException("the read has outlasted the history that MongoDB keeps;"
                        + " raise minSnapshotHistoryWindowInSeconds on every shard");
            }
            warn(failure);
            throw new StoreException.Unreachable(UNREACHABLE);
        }
    }

    /** The driver reports that only as a timeout, and keeps the cause with what it knows of each host. */
    boolean failedHandshake() {
        return client.getClusterDescription().getServerDescriptions().stream()
                .map(ServerDescription::getException)
                .anyMatch(failure -> failure != null && failure.getCause() instanceof SSLException);
    }

    /** An outage fails thousands of calls, so this logs one a second. */
    void warn(MongoException failure) {
        long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
        if (!(failure instanceof MongoInterruptedException) && lastWarningSecond.getAndSet(second) != second) {
            LOG.warn("A call to MongoDB failed: {}", reasonOf(failure));
        }
    }

    /** One line. The driver's own messages hold whole replies, and with them users' keys. */
    static String reasonOf(RuntimeException failure) {
        if (failure instanceof MongoSecurityException) {
            return "it refused the user name or password";
        }
        if (failure instanceof MongoTimeoutException) {
            return "it did not answer in time";
        }
        if (failure instanceof MongoCommandException refusal) {
            return "it answered "
                    + refusal.getErrorCodeName() + ": "
                    + refusal.getErrorMessage().split("[{\\n]", 2)[0].strip();
        }
        if (failure instanceof MongoSocketException) {
            return "the connection failed";
        }
        return failure instanceof MongoException other
                ? "error " + other.getCode()
                : String.valueOf(failure.getMessage());
    }

    @Override
    public void close() {
        client.close();
    }
}
