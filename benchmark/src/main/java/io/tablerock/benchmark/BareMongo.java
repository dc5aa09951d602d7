package io.tablerock.benchmark;

import static java.util.Objects.requireNonNull;

import com.mongodb.ReadConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/**
 * The least that the MongoDB driver must do for each request, with Tablerock's guarantees: writes reach a majority,
 * batches are transactions, and reads miss no acknowledged write and see no part of a batch. There is no HTTP or JSON.
 */
final class BareMongo implements AutoCloseable {
    /** About what a receipt's properties take as Tablerock stores them. */
    private static final int VALUE_BYTES = 170;

    private static final BsonDocument KEY_ORDER = new BsonDocument("_id", new BsonInt32(1));

    private final MongoClient client;
    private final String tablerockDatabase;
    private final MongoCollection<BsonDocument> rows;
    private final Receipts receipts;
    private final AtomicLong nextRow = new AtomicLong();

    /** Loads the receipts into a database beside Tablerock's. Closing drops both. */
    BareMongo(String routers, String tablerockDatabase, Receipts receipts) {
        this.client = MongoClients.create(routers + "?w=majority&journal=true&readConcernLevel=majority");
        this.tablerockDatabase = tablerockDatabase;
        this.rows = client.getDatabase(tablerockDatabase + "-bare").getCollection("rows", BsonDocument.class);
        this.receipts = receipts;
        client.getDatabase("admin")
                .runCommand(new BsonDocument(
                                "shardCollection",
                                new BsonString(rows.getNamespace().getFullName()))
                        .append("key", new BsonDocument("p", new BsonInt32(1))));
        while (nextRow.get() < receipts.rows()) {
            insertBatch();
        }
    }

    void get(boolean isLinearizable) {
        Key key = receipts.randomKey();
        requireNonNull(rows.withReadConcern(isLinearizable ? ReadConcern.LINEARIZABLE : ReadConcern.MAJORITY)
                .find(Filters.and(Filters.eq("p", key.partition()), Filters.eq(idOf(key))))
                .hint(KEY_ORDER)
                .first());
    }

    /** Committing at a majority is what shows that the primary had not been deposed. */
    void range(int length) {
        String partition = receipts.randomKey().partition();
        int first = ThreadLocalRandom.current().nextInt(Receipts.PARTITION_ROWS - length);
        Bson filter = Filters.and(
                Filters.eq("p", partition),
                Filters.gte("_id", idOf(Key.of(partition, first))),
                Filters.lt("_id", idOf(Key.of(partition, first + length))));
        inTransaction(session -> {
            List<BsonDocument> found = rows.find(session, filter)
                    .sort(KEY_ORDER)
                    .hint(KEY_ORDER)
                    .batchSize(length + 1)
                    .into(new ArrayList<>());
            if (found.size() != length) {
                throw new Call.WrongAnswer("MongoDB returned " + found.size() + " rows of " + length);
            }
        });
    }

    void insert() {
        long row = nextRow.getAndAdd(Receipts.BATCH_ROWS) / Receipts.BATCH_ROWS;
        rows.insertOne(documentOf(Key.of("p" + row % 50, row)));
    }

    void insertBatch() {
        long first = nextRow.getAndAdd(Receipts.BATCH_ROWS);
        List<BsonDocument> batch = LongStream.range(first, first + Receipts.BATCH_ROWS)
                .mapToObj(row -> documentOf(Receipts.key(row)))
                .toList();
        inTransaction(session -> rows.insertMany(session, batch));
    }

    @Override
    public void close() {
        client.getDatabase(tablerockDatabase).drop();
        client.getDatabase(rows.getNamespace().getDatabaseName()).drop();
        client.close();
    }

    private void inTransaction(Consumer<ClientSession> work) {
        try (ClientSession session = client.startSession()) {
            session.startTransaction();
            work.accept(session);
            session.commitTransaction();
        }
    }

    private static BsonDocument documentOf(Key key) {
        byte[] value = new byte[VALUE_BYTES];
        ThreadLocalRandom.current().nextBytes(value);
        return new BsonDocument("_id", new BsonString(idOf(key)))
                .append("p", new BsonString(key.partition()))
                .append("e", new BsonInt64(System.nanoTime()))
                .append("v", new BsonBinary(value));
    }

    private static String idOf(Key key) {
        return key.partition() + '\0' + key.row();
    }
}
