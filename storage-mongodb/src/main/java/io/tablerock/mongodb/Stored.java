package io.tablerock.mongodb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tablerock.engine.store.Versioned;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonReader;
import org.bson.BsonTimestamp;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * A document as it was read; see {@link Layout}.
 *
 * @param value null if it is large and was left out
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier, which is never compared.
record Stored(
        byte[] key,
        long version,
        byte @Nullable [] value,
        int size,
        BsonTimestamp stamp,
        @Nullable BsonValue lease,
        @Nullable String holder) {
    private static final int OVERHEAD_BYTES = 96;
    private static final BsonTimestamp NO_STAMP = new BsonTimestamp(0);

    static Stored read(BsonReader document) {
        byte[] key = null;
        long version = 0;
        byte[] value = null;
        int size = 0;
        BsonTimestamp stamp = NO_STAMP;
        BsonValue lease = null;
        String holder = null;
        document.readStartDocument();
        for (BsonType type = document.readBsonType();
                type != BsonType.END_OF_DOCUMENT;
                type = document.readBsonType()) {
            switch (document.readName()) {
                case Layout.KEY -> key = document.readString().getBytes(ISO_8859_1);
                case Layout.VERSION -> version = document.readInt64();
                case Layout.SMALL_VALUE, Layout.LARGE_VALUE ->
                    value = document.readBinaryData().getData();
                case Layout.LARGE_SIZE -> size = document.readInt32();
                case Layout.STAMP -> stamp = document.readTimestamp();
                case Layout.LEASE ->
                    lease = type == BsonType.TIMESTAMP
                            ? document.readTimestamp()
                            : BsonBoolean.valueOf(document.readBoolean());
                case Layout.HOLDER -> holder = document.readString();
                default -> document.skipValue();
            }
        }
        document.readEndDocument();
        return new Stored(
                requireNonNull(key), version, value, value == null ? size : value.length, stamp, lease, holder);
    }

    static long heapBytesOf(List<Stored> rows) {
        long bytes = 0;
        for (Stored row : rows) {
            bytes += OVERHEAD_BYTES + row.key.length + (row.value == null ? 0 : row.size);
        }
        return bytes;
    }

    static OptionalLong versionOf(@Nullable Stored stored) {
        return stored == null ? OptionalLong.empty() : OptionalLong.of(stored.version);
    }

    static Optional<Versioned> valueOf(@Nullable Stored stored) {
        return Optional.ofNullable(stored).map(found -> new Versioned(found.version, requireNonNull(found.value)));
    }

    /** A filter for this document, while it has this value and its leases stand as they do. */
    BsonDocument unchanged() {
        return Layout.at(key)
                .append(Layout.STAMP, stamp)
                .append(Layout.LEASE, requireNonNullElse(lease, BsonNull.VALUE));
    }
}
