package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tablerock.engine.store.KeyRange;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonTimestamp;

/**
 * How the store lies in MongoDB. Each key is one document in {@code rows}:
 *
 * <pre>
 * _id   the key, one character for each byte, since binary data would sort by length first
 * p     its group, in the same way: the shard key
 * e     the version
 * v     the value, if it is small; or else
 * w, n  the value and its size. Scans leave w out, which bounds the size of their replies
 * t     the cluster's time as the shard took the write. No two writes of a key have the same
 * d     the writer's deadline. The collection refuses a document whose t is later; see {@link Fence}
 * l     true if the value may be leased, or the time at which the leases were recalled; see {@link Leases}
 * h     the name of the server that has leased it, unless several have
 * c     counts the transactions that have locked the document without changing it
 * </pre>
 */
final class Layout {
    static final String ROWS = "rows";
    static final String SERVERS = "servers";

    static final String KEY = "_id";
    static final String GROUP = "p";
    static final String VERSION = "e";
    static final String SMALL_VALUE = "v";
    static final String LARGE_VALUE = "w";
    static final String LARGE_SIZE = "n";
    static final String STAMP = "t";
    static final String DEADLINE = "d";
    static final String LEASE = "l";
    static final String HOLDER = "h";
    static final String LOCKS = "c";

    static final int SMALL_VALUE_BYTES_MAX = 2048;

    /** Given as a hint, since the planner would also weigh the shard key's index. */
    static final BsonDocument KEY_ORDER = new BsonDocument(KEY, new BsonInt32(1));

    /** A shard puts the cluster's time in its place. */
    private static final BsonTimestamp TO_BE_STAMPED = new BsonTimestamp(0);

    private Layout() {}

    static BsonDocument document(byte[] key, long version, byte[] value, BsonTimestamp deadline) {
        BsonDocument document = at(key).append(VERSION, new BsonInt64(version))
                .append(STAMP, TO_BE_STAMPED)
                .append(DEADLINE, deadline);
        return value.length <= SMALL_VALUE_BYTES_MAX
                ? document.append(SMALL_VALUE, new BsonBinary(value))
                : document.append(LARGE_SIZE, new BsonInt32(value.length)).append(LARGE_VALUE, new BsonBinary(value));
    }

    /** Like every filter here, it names the group, so that only the shards concerned are asked. */
    static BsonDocument at(byte[] key) {
        return new BsonDocument(KEY, text(key)).append(GROUP, groupOf(key));
    }

    static BsonDocument atAny(List<byte[]> keys) {
        if (keys.size() == 1) {
            return at(keys.get(0));
        }
        return new BsonDocument(KEY, oneOf(keys.stream().map(Layout::text)))
                .append(GROUP, oneOf(keys.stream().map(Layout::groupOf).distinct()));
    }

    static BsonDocument within(KeyRange range) {
        return in(Groups.of(range))
                .append(KEY, new BsonDocument("$gte", text(range.start())).append("$lt", text(range.end())));
    }

    /** Goes to the shards of these groups, and matches nothing there. */
    static BsonDocument nothingIn(Groups groups) {
        return in(groups).append(KEY, new BsonString(""));
    }

    private static BsonDocument in(Groups groups) {
        BsonString first = new BsonString(groups.first());
        return new BsonDocument(
                GROUP,
                groups.isOne() ? first : new BsonDocument("$gte", first).append("$lte", new BsonString(groups.last())));
    }

    private static BsonString text(byte[] key) {
        return new BsonString(new String(key, ISO_8859_1));
    }

    private static BsonString groupOf(byte[] key) {
        return new BsonString(Groups.groupOf(key));
    }

    private static BsonDocument oneOf(Stream<BsonString> values) {
        return new BsonDocument("$in", new BsonArray(values.toList()));
    }
}
