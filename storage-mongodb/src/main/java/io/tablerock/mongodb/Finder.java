package io.tablerock.mongodb;

import com.mongodb.ReadConcern;
import com.mongodb.client.MongoDatabase;
import io.tablerock.engine.store.KeyRange;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Reads documents, with one command and no cursor for each call. Blocks, and throws {@link StoreException}. */
final class Finder {
    /** With the longest keys and small values, this many documents still fit in one reply. */
    static final int ROWS_MAX = 1024;

    /** A full {@link ReadQueue} of such values is 1 MB. Larger ones cost a second call. */
    static final int MODEST_VALUE_BYTES_MAX = 16 << 10;

    /** What to fetch of each document. */
    enum Fields {
        KEY,
        SMALL_ROW(Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_SIZE),
        SMALL_DOCUMENT(
                Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_SIZE, Layout.STAMP, Layout.LEASE, Layout.HOLDER),
        DOCUMENT(Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_VALUE, Layout.STAMP, Layout.LEASE, Layout.HOLDER);

        @SuppressWarnings("ImmutableEnumChecker") // Never changed.
        private final BsonDocument projection = Layout.KEY_ORDER.clone();

        Fields(String... names) {
            Stream.of(names).forEach(name -> projection.put(name, new BsonInt32(1)));
        }
    }

    private static final BsonDocument MODEST_ROW = Fields.SMALL_ROW
            .projection
            .clone()
            .append(
                    Layout.LARGE_VALUE,
                    new Document(
                                    "$cond",
                                    List.of(
                                            new Document(
                                                    "$lte", List.of("$" + Layout.LARGE_SIZE, MODEST_VALUE_BYTES_MAX)),
                                            "$" + Layout.LARGE_VALUE,
                                            "$$REMOVE"))
                            .toBsonDocument());

    /** A reply that holds more than this may have been cut short, as they are at 16 MB. */
    private static final int WHOLE_REPLY_BYTES_MAX = 12 << 20;

    /** Documents in key order, and whether those are all that match. */
    record Found(List<Stored> rows, boolean isAll) {}

    /** Those of some keys that are there, and a time at or after every write to their groups that had been acknowledged. */
    record Reading(Map<ByteBuffer, Stored> rows, BsonTimestamp time) {}

    private final Cluster cluster;

    Finder(Cluster cluster) {
        this.cluster = cluster;
    }

    static BsonDocument snapshotAt(BsonTimestamp time) {
        return ReadConcern.SNAPSHOT.asDocument().append("atClusterTime", time);
    }

    @Nullable
    Stored one(byte[] key, BsonDocument readConcern) {
        return each(List.of(key), Fields.DOCUMENT, readConcern).get(ByteBuffer.wrap(key));
    }

    /** Those of the keys that are there. */
    Map<ByteBuffer, Stored> each(List<byte[]> keys, Fields fields, BsonDocument readConcern) {
        Map<ByteBuffer, Stored> found = new HashMap<>();
        int step = fields == Fields.DOCUMENT ? ROWS_MAX : ROWS_MAX / 4;
        for (int from = 0; from < keys.size(); from += step) {
            found.putAll(read(
                            cluster.database,
                            keys.subList(from, Math.min(keys.size(), from + step)),
                            fields.projection,
                            readConcern)
                    .rows);
        }
        return found;
    }

    /**
     * A few keys, as fresh as clients are promised. The largest values are left out. Several get only a part of the usual
     * time, so that each can still be tried alone if one of them turns out to be locked.
     */
    Reading latest(List<byte[]> keys) {
        return read(keys.size() == 1 ? cluster.database : cluster.hastyDatabase, keys, MODEST_ROW, cluster.fresh);
    }

    Found first(KeyRange range, Fields fields, int limit, BsonDocument readConcern) {
        cluster.shards.requireAnswering(Groups.of(range));
        List<Stored> rows = run(
                        cluster.database,
                        command(Layout.within(range), fields.projection, limit, readConcern)
                                .append("sort", Layout.KEY_ORDER))
                .rows();
        // A byte of a key takes up to two in UTF-8.
        return new Found(rows, rows.size() < limit && 2 * Stored.heapBytesOf(rows) <= WHOLE_REPLY_BYTES_MAX);
    }

    /**
     * A time at or after every acknowledged write to the range, or to anything if there is none. MongoDB's own choice
     * for a snapshot is what the router last heard, which misses writes through other routers.
     */
    BsonTimestamp present(@Nullable KeyRange range) {
        Groups groups = range == null ? Groups.ALL : Groups.of(range);
        cluster.shards.requireAnswering(groups);
        // Index builds, purges and backups have no range, and must not miss a write whatever clients settle for.
        return run(cluster.database, findNothing(groups, range == null ? Cluster.LINEARIZABLE : cluster.fresh))
                .time();
    }

    /** Returns once a majority of the group's shard has answered, or else throws {@link MongoException}. */
    void probe(String group) {
        cluster.database.runCommand(findNothing(new Groups(group, group), Cluster.LINEARIZABLE), Reply.class);
    }

    private Reading read(MongoDatabase database, List<byte[]> keys, BsonDocument projection, BsonDocument readConcern) {
        keys.forEach(cluster.shards::requireAnswering);
        Reply reply = run(database, command(Layout.atAny(keys), projection, keys.size(), readConcern));
        Map<ByteBuffer, Stored> rows = new HashMap<>();
        reply.rows().forEach(row -> rows.put(ByteBuffer.wrap(row.key()), row));
        return new Reading(rows, reply.time());
    }

    private static BsonDocument findNothing(Groups groups, BsonDocument readConcern) {
        return command(Layout.nothingIn(groups), Fields.KEY.projection, 1, readConcern);
    }

    private Reply run(MongoDatabase database, BsonDocument command) {
        return cluster.call(() -> database.runCommand(command, Reply.class));
    }

    private static BsonDocument command(
            BsonDocument filter, BsonDocument projection, int limit, BsonDocument readConcern) {
        return new BsonDocument("find", new BsonString(Layout.ROWS))
                .append("filter", filter)
                .append("projection", projection)
                .append("hint", Layout.KEY_ORDER)
                .append("limit", new BsonInt32(limit))
                .append("batchSize", new BsonInt32(limit))
                .append("singleBatch", BsonBoolean.TRUE)
                .append("readConcern", readConcern);
    }
}
