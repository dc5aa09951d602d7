package io.tablerock.mongodb;

import com.mongodb.ExplainVerbosity;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import io.tablerock.engine.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import org.bson.BsonDocument;
import org.bson.Document;

/** The cluster whose URI, up to the name of a database, is in {@code $TEST_MONGODB}. Tests that need it skip without. */
public final class TestCluster {
    public static final String VARIABLE = "TEST_MONGODB";

    private static final Timing BRISK = new Timing(Duration.ofMillis(100), 1, Duration.ofSeconds(5));

    private TestCluster() {}

    public static boolean isThere() {
        return System.getenv(VARIABLE) != null;
    }

    /** The URI of a new database. Entities lie on another shard than the catalogue and the indexes. */
    public static String newDatabase() {
        String uri = newUri();
        try (Cluster cluster = new Cluster(new MongoLocation(uri))) {
            Setup.ensure(cluster);
        }
        move(uri, "E", "F");

        return uri;
    }

    /** Of a database that is not there yet. */
    static String newUri() {
        return System.getenv(VARIABLE) + "t" + UUID.randomUUID() + "?timeoutMS=60000";
    }

    /** With shorter waits than a server's. */
    public static Store open(String uri) {
        return open(uri, InstantSource.system());
    }

    static Store open(String uri, InstantSource wallClock) {
        return MongoStore.open(new MongoLocation(uri), BRISK, wallClock);
    }

    /** Moves the groups from {@code first} and before {@code end}, which lie on one shard, to the other, and names that. */
    public static synchronized String move(String uri, String first, String end) {
        MongoLocation location = new MongoLocation(uri);
        String rows = location.database() + "." + Layout.ROWS;
        try (MongoClient client = MongoClients.create(uri)) {
            Document plan = client.getDatabase(location.database())
                    .getCollection(Layout.ROWS)
                    .find(Filters.eq(Layout.GROUP, first))
                    .explain(ExplainVerbosity.QUERY_PLANNER);
            String owner = plan.getEmbedded(List.of("queryPlanner", "winningPlan"), Document.class)
                    .getList("shards", Document.class)
                    .get(0)
                    .getString("shardName");
            String other = LocalCluster.SHARDS.get(1 - LocalCluster.SHARDS.indexOf(owner));
            Document move = new Document("moveRange", rows)
                    .append("min", new Document(Layout.GROUP, first))
                    .append("max", new Document(Layout.GROUP, end))
                    .append("toShard", other);
            // A move gives way to other work, and to the end of the one before.
            LocalCluster.await(() -> client.getDatabase("admin").runCommand(move) != null);
            return other;
        }
    }

    /** Moves the partition that sorts last to the other shard. */
    public static void moveLastPartition(String uri) {
        try (Cluster cluster = new Cluster(new MongoLocation(uri))) {
            BsonDocument last = cluster.rows
                    .find(Filters.lt(Layout.GROUP, "F"))
                    .sort(Sorts.descending(Layout.GROUP))
                    .first();
            move(uri, last.getString(Layout.GROUP).getValue(), "F");
        }
    }

    /** Holds a store's heartbeat up meanwhile, as a pause of its process would. */
    public static void whileSilent(Store store, Runnable meanwhile) {
        synchronized (((MongoStore) store).membership) {
            meanwhile.run();
        }
    }
}
