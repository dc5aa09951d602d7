package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.bson.BsonReader;
import org.bson.BsonTimestamp;
import org.bson.BsonType;
import org.bson.BsonWriter;
import org.bson.codecs.Codec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.EncoderContext;

/** What a {@code find} answered, and the cluster's time as it did. */
record Reply(List<Stored> rows, BsonTimestamp time) {
    /** Reads straight from the connection's buffer. By way of a document, that took a quarter of the work of a page. */
    static final Codec<Reply> CODEC = new Codec<>() {
        @Override
        public Reply decode(BsonReader reply, DecoderContext context) {
            List<Stored> rows = new ArrayList<>();
            BsonTimestamp time = null;
            reply.readStartDocument();
            while (reply.readBsonType() != BsonType.END_OF_DOCUMENT) {
                switch (reply.readName()) {
                    case "cursor" -> readCursor(reply, rows);
                    case "operationTime" -> time = reply.readTimestamp();
                    default -> reply.skipValue();
                }
            }
            reply.readEndDocument();
            return new Reply(rows, requireNonNull(time));
        }

        @Override
        public void encode(BsonWriter writer, Reply reply, EncoderContext context) {
            throw new UnsupportedOperationException("only MongoDB writes replies");
        }

        @Override
        public Class<Reply> getEncoderClass() {
            return Reply.class;
        }
    };

    private static void readCursor(BsonReader cursor, List<Stored> rows) {
        cursor.readStartDocument();
        while (cursor.readBsonType() != BsonType.END_OF_DOCUMENT) {
            if (cursor.readName().equals("firstBatch")) {
                cursor.readStartArray();
                while (cursor.readBsonType() != BsonType.END_OF_DOCUMENT) {
                    rows.add(Stored.read(cursor));
                }
                cursor.readEndArray();
            } else {
                cursor.skipValue();
            }
        }
        cursor.readEndDocument();
    }
}
