package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps {@link Shards} up to date: follows the cluster's list of chunks, and asks each shard for a sign of life. Without
 * that, the calls to one lost shard would hold every thread until their timeouts, and so stop the others' traffic too.
 */
final class ShardWatch implements AutoCloseable {
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);
    private static final int PROBES_AT_ONCE_MAX = 256;
    private static final int CHUNKS_AT_ONCE = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(ShardWatch.class);

    private final Cluster cluster;
    private final Finder finder;
    /** Two, so that config servers that hang do not hold up the probes. */
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(2, Workers.named("shards"));

    private final ExecutorService probes = Workers.unqueued("probe", PROBES_AT_ONCE_MAX);
    /** When each shard last answered, or was first heard of. */
    private final Map<String, Long> lastAnswerNanos = new ConcurrentHashMap<>();

    /** Which sharding of the collection has been followed, and up to which version. These three belong to {@link #follow}. */
    private @Nullable BsonValue sharding;

    private BsonTimestamp version = new BsonTimestamp();
    private boolean isSurveyDue;

    ShardWatch(Cluster cluster) {
        this.cluster = cluster;
        this.finder = new Finder(cluster);
        Chores.repeat(timer, LOOK_INTERVAL, this::follow);
        Chores.repeat(timer, LOOK_INTERVAL, this::probeEach);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        probes.shutdownNow();
    }

    private void follow() {
        MongoDatabase config = cluster.client.getDatabase("config");
        BsonDocument collection = cluster.call(cluster::sharding);
        if (collection == null) {
            return;
        }
        if (!collection.getTimestamp("timestamp").equals(sharding)) {
            sharding = collection.getTimestamp("timestamp");
            version = new BsonTimestamp();
        }
        List<BsonDocument> changed;
        do {
            changed = cluster.call(() -> config.getCollection("chunks", BsonDocument.class)
                    .find(Filters.and(Filters.eq("uuid", collection.get("uuid")), Filters.gt("lastmod", version)))
                    .projection(Projections.include("min", "max", "shard", "lastmod"))
                    .sort(Sorts.ascending("lastmod"))
                    .limit(CHUNKS_AT_ONCE)
                    .into(new ArrayList<>()));
            for (BsonDocument chunk : changed) {
                cluster.shards.learn(chunkOf(chunk));
                version = chunk.getTimestamp("lastmod");
                isSurveyDue = true;
            }
        } while (changed.size() == CHUNKS_AT_ONCE);
        if (isSurveyDue) {
            cluster.shards.survey();
            isSurveyDue = false;
        }
    }

    private static Shards.Chunk chunkOf(BsonDocument chunk) {
        return new Shards.Chunk(
                bound(chunk, "min", Groups.ALL.first()),
                bound(chunk, "max", Groups.ALL.last()),
                chunk.getString("shard").getValue());
    }

    private static String bound(BsonDocument chunk, String name, String ifOpen) {
        return chunk.getDocument(name).get(Layout.GROUP) instanceof BsonString group ? group.getValue() : ifOpen;
    }

    /** Waits for no earlier probe, which may hang on a primary that has since been replaced. */
    private void probeEach() {
        cluster.shards.groupOnEach().forEach((shard, group) -> probes.execute(() -> probe(shard, group)));
    }

    private void probe(String shard, String group) {
        lastAnswerNanos.putIfAbsent(shard, System.nanoTime());
        try {
            finder.probe(group);
            onAnswer(shard);
        } catch (RuntimeException failure) {
            if (!probes.isShutdown()) {
                onFailure(shard, failure);
            }
        }
    }

    private synchronized void onAnswer(String shard) {
        lastAnswerNanos.put(shard, System.nanoTime());
        if (cluster.shards.setSilent(shard, false)) {
            LOG.info("A shard answers again: {}", shard);
        }
    }

    /** A quick failure or two, as when a primary steps down, is not yet silence. */
    private synchronized void onFailure(String shard, RuntimeException failure) {
        if (cluster.isOverdue(requireNonNull(lastAnswerNanos.get(shard))) && cluster.shards.setSilent(shard, true)) {
            LOG.warn(
                    "Requests for a shard's data are refused until it answers: {}: {}",
                    shard,
                    Cluster.reasonOf(failure));
        }
    }
}
