package io.tablerock.mongodb;

import com.mongodb.ReadConcern;
import io.tablerock.engine.store.KeyRange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonReader;
import org.bson.BsonString;
import org.bson.BsonTimestamp;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Reads documents, with one command and no cursor for each call. Blocks, and throws {@link StoreException}. */
final class Finder {
    /** With the longest keys and small values, this many documents still fit in one reply. */
    static final int ROWS_MAX = 1024;

    /** What to fetch of each document. */
    enum Fields {
        KEY,
        SMALL_ROW(Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_SIZE),
        SMALL_DOCUMENT(Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_SIZE, Layout.STAMP, Layout.LEASE),
        DOCUMENT(Layout.VERSION, Layout.SMALL_VALUE, Layout.LARGE_VALUE, Layout.STAMP, Layout.LEASE);

        @SuppressWarnings("ImmutableEnumChecker") // Never changed.
        private final BsonDocument projection = Layout.KEY_ORDER.clone();

        Fields(String... names) {
            Stream.of(names).forEach(name -> projection.put(name, new BsonInt32(1)));
        }
    }

    /** A reply that holds more than this may have been cut short, as they are at 16 MB. */
    private static final int WHOLE_REPLY_BYTES_MAX = 12 << 20;

    /** Documents in key order, and whether those are all that match. */
    record Found(List<Stored> rows, boolean isAll) {}

    private final Cluster cluster;

    Finder(Cluster cluster) {
        this.cluster = cluster;
    }

    static BsonDocument snapshotAt(BsonTimestamp time) {
        return ReadConcern.SNAPSHOT.asDocument().append("atClusterTime", time);
    }

    @Nullable
    Stored one(byte[] key, BsonDocument readConcern) {
        List<Stored> found = rowsOf(run(command(Layout.at(key), Fields.DOCUMENT, 1, readConcern)));
        return found.isEmpty() ? null : found.get(0);
    }

    /** Those of the keys that are there. */
    Map<ByteBuffer, Stored> each(List<byte[]> keys, Fields fields, BsonDocument readConcern) {
        Map<ByteBuffer, Stored> found = new HashMap<>();
        int step = fields == Fields.DOCUMENT ? ROWS_MAX : ROWS_MAX / 4;
        for (int from = 0; from < keys.size(); from += step) {
            List<byte[]> some = keys.subList(from, Math.min(keys.size(), from + step));
            rowsOf(run(command(Layout.atAny(some), fields, some.size(), readConcern)))
                    .forEach(row -> found.put(ByteBuffer.wrap(row.key()), row));
        }
        return found;
    }

    Found first(KeyRange range, Fields fields, int limit, BsonDocument readConcern) {
        RawBsonDocument reply =
                run(command(Layout.within(range), fields, limit, readConcern).append("sort", Layout.KEY_ORDER));
        List<Stored> rows = rowsOf(reply);
        return new Found(rows, rows.size() < limit && reply.getByteBuffer().remaining() <= WHOLE_REPLY_BYTES_MAX);
    }

    /**
     * A time at or after every acknowledged write to the range, or to anything if there is none. MongoDB's own choice
     * for a snapshot is what the router last heard, which misses writes through other routers.
     */
    BsonTimestamp present(@Nullable KeyRange range) {
        BsonDocument nothing =
                (range == null ? new BsonDocument() : Layout.groupsOf(range)).append(Layout.KEY, new BsonString(""));
        // Index builds, purges and backups have no range, and must not miss a write whatever clients settle for.
        BsonDocument readConcern = range == null ? Cluster.LINEARIZABLE : cluster.fresh;
        return run(command(nothing, Fields.KEY, 1, readConcern)).getTimestamp("operationTime");
    }

    private RawBsonDocument run(BsonDocument command) {
        return cluster.call(() -> cluster.database.runCommand(command, RawBsonDocument.class));
    }

    private static BsonDocument command(BsonDocument filter, Fields fields, int limit, BsonDocument readConcern) {
        return new BsonDocument("find", new BsonString(Layout.ROWS))
                .append("filter", filter)
                .append("projection", fields.projection)
                .append("hint", Layout.KEY_ORDER)
                .append("limit", new BsonInt32(limit))
                .append("batchSize", new BsonInt32(limit))
                .append("singleBatch", BsonBoolean.TRUE)
                .append("readConcern", readConcern);
    }

    private static List<Stored> rowsOf(RawBsonDocument reply) {
        List<Stored> rows = new ArrayList<>();
        try (BsonReader cursor = reply.getDocument("cursor").asBsonReader()) {
            cursor.readStartDocument();
            while (!cursor.readName().equals("firstBatch")) {
                cursor.skipValue();
            }
            cursor.readStartArray();
            while (cursor.readBsonType() != BsonType.END_OF_DOCUMENT) {
                rows.add(Stored.read(cursor));
            }
        }
        return rows;
    }
}
