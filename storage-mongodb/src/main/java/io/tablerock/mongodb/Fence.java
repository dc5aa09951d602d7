package io.tablerock.mongodb;

import com.mongodb.ReadConcern;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.regex.Pattern;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Keeps out the writes of servers that were paused or have died, without trusting any server's clock.
 *
 * <p>Every write carries a deadline in the cluster's time, fixed before its premises were read, and the shard itself
 * refuses it after that. So once the cluster's time has passed the deadlines of the moment, and the operations that the
 * shards have under way by then have ended, nothing that rests on an older record can land.
 */
final class Fence implements AutoCloseable {
    static final Bson VALIDATOR =
            Filters.expr(new Document("$lte", List.of("$" + Layout.STAMP, "$" + Layout.DEADLINE)));
    static final int VALIDATION_FAILED = 121;

    /** A transaction locks its rows until it ends, which MongoDB leaves a minute for if its server has gone. */
    private static final Duration IDLE_TRANSACTION_MAX = Duration.ofMillis(2500);

    private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);

    private final Cluster cluster;
    private final Membership membership;
    private final ExecutorService settler = Workers.bounded("settle", 1, 1);

    private final Map<BsonDocument, Long> idleSince = new ConcurrentHashMap<>();

    /** A wait that has yet to begin, and so serves all who ask until it does. Guarded by this. */
    private @Nullable CompletableFuture<?> next;

    Fence(Cluster cluster, Membership membership) {
        this.cluster = cluster;
        this.membership = membership;
    }

    /** Deletions pass no validator, so their filters carry the deadline. A router judges it, by the time that it knows. */
    static BsonDocument before(BsonTimestamp deadline, BsonDocument filter) {
        BsonArray times = new BsonArray(List.of(new BsonString("$$CLUSTER_TIME"), deadline));
        return filter.append("$expr", new BsonDocument("$lte", times));
    }

    synchronized CompletableFuture<?> settle() {
        if (next == null) {
            next = CompletableFuture.runAsync(this::waitOutWrites, settler);
        }
        return next;
    }

    /** Aborts those that have done no work for a while, which takes more than one look to see. Blocks. */
    void abortIdleTransactions() {
        List<BsonDocument> idle =
                operations(Filters.eq("type", "idleSession"), new Document("work", "$transaction.timeActiveMicros"));
        long now = System.nanoTime();
        idleSince.keySet().retainAll(new HashSet<>(idle));
        List<BsonDocument> sessions = idle.stream()
                .filter(each -> now - idleSince.computeIfAbsent(each, first -> now) > IDLE_TRANSACTION_MAX.toNanos())
                .map(each -> new BsonDocument("id", each.getDocument("lsid").get("id")))
                .toList();
        // An empty list would mean all sessions.
        if (!sessions.isEmpty()) {
            cluster.call(() -> cluster.admin().runCommand(new BsonDocument("killSessions", new BsonArray(sessions))));
        }
    }

    @Override
    public synchronized void close() {
        settler.shutdownNow();
        if (next != null) {
            next.completeExceptionally(new StoreException("the store is closed"));
        }
    }

    private void waitOutWrites() {
        synchronized (this) {
            next = null;
        }
        int passed = cluster.call(() -> {
            membership.beat();
            return membership.deadline().getTime();
        });
        while (membership.beatSeconds() < passed) {
            pause();
        }
        // Asking tells each shard the time too, before it answers.
        Set<BsonDocument> underWay = writesUnderWay();
        while (!underWay.isEmpty()) {
            pause();
            abortIdleTransactions();
            underWay.retainAll(writesUnderWay());
        }
    }

    private Set<BsonDocument> writesUnderWay() {
        // Reads are waited for too, as that is simpler than telling them apart.
        return new HashSet<>(operations(
                Filters.or(
                        Filters.exists("transaction.timeOpenMicros"),
                        Filters.regex("ns", "^" + Pattern.quote(cluster.database.getName() + "."))),
                new Document()));
    }

    /** What the shards are doing for any server of this database, each with what identifies it and {@code more}. */
    private List<BsonDocument> operations(Bson filter, Document more) {
        Document inTransaction = new Document("$gt", Arrays.asList("$transaction.timeOpenMicros", null));
        List<Bson> pipeline = List.of(
                new Document("$currentOp", new Document("allUsers", true).append("idleSessions", true)),
                Aggregates.match(Filters.and(Filters.eq("appName", cluster.applicationName), filter)),
                Aggregates.project(more.append("lsid", 1)
                        .append(
                                "number",
                                new Document(
                                        "$cond",
                                        List.of(inTransaction, "$transaction.parameters.txnNumber", "$opid")))));
        return cluster.call(() -> cluster.admin()
                .withReadConcern(ReadConcern.LOCAL)
                .aggregate(pipeline, BsonDocument.class)
                .into(new ArrayList<>()));
    }

    private static void pause() {
        try {
            Thread.sleep(LOOK_INTERVAL.toMillis());
        } catch (InterruptedException closing) {
            throw new StoreException("the store is closed", closing);
        }
    }
}
