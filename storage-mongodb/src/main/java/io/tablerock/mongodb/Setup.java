package io.tablerock.mongodb;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.ValidationOptions;
import io.tablerock.engine.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Makes the collections, unless they are there. Any number of servers may do so at once. */
final class Setup {
    /**
     * Covers the documents, and all that servers must agree on to share them: {@link Timing}, the number of slots, and how
     * soon a recall counts as abandoned. Each seat names its holder's, so that a later format can wait for old servers to go.
     */
    static final int FORMAT = 1;

    private static final int WIRE_VERSION_MIN = 25;
    private static final int NAMESPACE_EXISTS = 48;
    private static final Duration TIME_MAX = Duration.ofMinutes(2);
    private static final Bson FORMAT_NOTE = Filters.eq("format");

    private Setup() {}

    /** Throws {@link StoreException} or {@link MongoException}. */
    static void ensure(Cluster cluster) {
        Document hello = cluster.admin().runCommand(new Document("hello", 1));
        boolean isSharded = "isdbgrid".equals(hello.getString("msg"));
        if (hello.getInteger("maxWireVersion") < WIRE_VERSION_MIN) {
            throw new StoreException("it is older than MongoDB 8.0");
        }
        if (!isSharded && !hello.containsKey("setName")) {
            throw new StoreException("it is a lone mongod, which has no transactions; use a router or a replica set");
        }
        BsonDocument note = cluster.servers.find(FORMAT_NOTE).first();
        if (note != null && note.getInt32("format").getValue() != FORMAT) {
            throw new StoreException("its data is in a format that this version of Tablerock does not know");
        }
        // Rows may have come from a plain replica set, or from a dump, which holds no sharding.
        if (note == null || (isSharded && cluster.sharding() == null)) {
            create(cluster, isSharded);
        }
    }

    private static void create(Cluster cluster, boolean isSharded) {
        MongoDatabase database = cluster.database.withTimeout(TIME_MAX.toSeconds(), TimeUnit.SECONDS);
        try {
            database.createCollection(
                    Layout.ROWS,
                    new CreateCollectionOptions()
                            .validationOptions(new ValidationOptions().validator(Fence.VALIDATOR)));
        } catch (MongoCommandException failure) {
            // Creating it again with the same options succeeds.
            throw failure.getCode() == NAMESPACE_EXISTS
                    ? new StoreException("it has a collection '" + Layout.ROWS + "' that is not Tablerock's")
                    : failure;
        }
        if (isSharded) {
            Document shardKey = new Document(Layout.GROUP, 1);
            database.getCollection(Layout.ROWS).createIndex(shardKey);
            cluster.admin()
                    .withTimeout(TIME_MAX.toSeconds(), TimeUnit.SECONDS)
                    .runCommand(new Document(
                                    "shardCollection",
                                    cluster.rows.getNamespace().getFullName())
                            .append("key", shardKey));
        }
        // The note goes last, so that a setup which was cut short is run again.
        List<UpdateOneModel<Document>> documents = new ArrayList<>();
        UpdateOptions upsert = new UpdateOptions().upsert(true);
        Membership.seats()
                .forEach(seat -> documents.add(
                        new UpdateOneModel<>(Filters.eq(seat), Updates.setOnInsert(Membership.VACANT), upsert)));
        documents.add(new UpdateOneModel<>(FORMAT_NOTE, Updates.set("format", FORMAT), upsert));
        database.getCollection(Layout.SERVERS).bulkWrite(documents);
    }
}
