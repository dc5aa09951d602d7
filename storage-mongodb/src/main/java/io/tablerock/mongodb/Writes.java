package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.TransactionOptions;
import com.mongodb.WriteConcern;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.client.ClientSession;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.DeleteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import com.mongodb.client.model.WriteModel;
import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one attempt at a commit, each with a filter that holds it to what is expected. A lone one is sent as it
 * is, and more go in a transaction, a few megabytes at a time. Blocks; not thread-safe.
 */
final class Writes implements AutoCloseable {
    /** Nothing has changed, because a document was not as expected or another transaction had it. */
    static final class Lost extends RuntimeException {
        /** Whether it was rather the deadline that had passed. */
        final boolean wasLate;

        Lost(boolean wasLate) {
            super(null, null, false, false);
            this.wasLate = wasLate;
        }
    }

    private static final int DUPLICATE_KEY = 11000;
    private static final int NO_SUCH_TRANSACTION = 251;
    static final int SENT_BYTES_MAX = 2 << 20;
    private static final int SENT_WRITES_MAX = 2000;
    private static final Bson LOCK = Updates.inc(Layout.LOCKS, 1);

    /** Outside a snapshot, a transaction's first statement on each shard sees all that the shard has. */
    private static final TransactionOptions TRANSACTION = TransactionOptions.builder()
            .readConcern(ReadConcern.LOCAL)
            .writeConcern(WriteConcern.MAJORITY.withJournal(true))
            .build();

    /** The driver sends each run of one kind as one command. */
    private enum Kind {
        INSERT,
        UPDATE,
        DELETE,
        /** May match nothing, and so must be counted apart. */
        DISCARD
    }

    private record Write(Kind kind, Function<BsonTimestamp, WriteModel<BsonDocument>> byDeadline) {}

    private final Cluster cluster;
    private final Supplier<BsonTimestamp> deadlines;
    private final List<Write> unsent = new ArrayList<>();
    private int unsentBytes;
    private @Nullable ClientSession transaction;

    Writes(Cluster cluster, Supplier<BsonTimestamp> deadlines) {
        this.cluster = cluster;
        this.deadlines = deadlines;
    }

    void insert(Mutation.Put put) {
        add(Kind.INSERT, put.value().length, deadline -> new InsertOneModel<>(documentOf(put, deadline)));
    }

    /** If a document is there that fails the filter, the insert that follows breaks the uniqueness of its key. */
    void replace(BsonDocument filter, Mutation.Put put, boolean orInsert) {
        ReplaceOptions options = new ReplaceOptions().upsert(orInsert).hint(Layout.KEY_ORDER);
        add(
                Kind.UPDATE,
                put.value().length,
                deadline -> new ReplaceOneModel<>(filter, documentOf(put, deadline), options));
    }

    void delete(BsonDocument filter) {
        add(Kind.DELETE, 0, deadline -> deletion(Fence.before(deadline, filter)));
    }

    void discard(byte[] key) {
        add(Kind.DISCARD, 0, deadline -> deletion(Layout.at(key)));
    }

    /** Keeps a key as it was found until the commit ends. Only writes conflict in MongoDB, so this must be one. */
    void lock(byte[] key, @Nullable Stored found) {
        if (found == null) {
            insert(new Mutation.Put(key, Condition.ABSENT, 0, new byte[0]));
            discard(key);
        } else {
            BsonDocument filter = Layout.at(key).append(Layout.STAMP, found.stamp());
            add(
                    Kind.UPDATE,
                    0,
                    deadline -> new UpdateOneModel<>(filter, LOCK, new UpdateOptions().hint(Layout.KEY_ORDER)));
        }
    }

    /** Like the methods above, throws {@link Lost} or {@link StoreException} only if nothing has changed. */
    CommitResult commit() {
        boolean isAlone = transaction == null && unsent.size() <= 1;
        if (!isAlone) {
            sendInTransaction();
        }
        try {
            if (isAlone) {
                send(null);
            } else {
                requireNonNull(transaction).commitTransaction();
            }
            return CommitResult.COMMITTED;
        } catch (MongoException failure) {
            if (isAlone) {
                throwIfLost(failure);
            } else if (wasAborted(failure)) {
                throw new Lost(false);
            }
            cluster.warn(failure);
            return new CommitResult.Unknown(failure);
        }
    }

    /** Aborts a transaction that has not been committed. */
    @Override
    public void close() {
        if (transaction != null) {
            transaction.close();
        }
    }

    private void add(Kind kind, int bytes, Function<BsonTimestamp, WriteModel<BsonDocument>> byDeadline) {
        if (unsentBytes >= SENT_BYTES_MAX || unsent.size() >= SENT_WRITES_MAX) {
            sendInTransaction();
        }
        unsent.add(new Write(kind, byDeadline));
        unsentBytes += bytes;
    }

    private void sendInTransaction() {
        try {
            if (transaction == null) {
                transaction = cluster.client.startSession();
                transaction.startTransaction(TRANSACTION);
            }
            send(transaction);
        } catch (MongoException failure) {
            throwIfLost(failure);
            cluster.warn(failure);
            throw new StoreException.Unreachable(Cluster.UNREACHABLE);
        }
    }

    private void send(@Nullable ClientSession session) {
        BsonTimestamp deadline = deadlines.get();
        for (Kind kind : Kind.values()) {
            List<WriteModel<BsonDocument>> models = unsent.stream()
                    .filter(write -> write.kind == kind)
                    .map(write -> write.byDeadline.apply(deadline))
                    .toList();
            if (models.isEmpty()) {
                continue;
            }
            // Unordered, a router sends each shard its share at once.
            BulkWriteOptions options = new BulkWriteOptions().ordered(false);
            BulkWriteResult result = session == null
                    ? cluster.rows.bulkWrite(models, options)
                    : cluster.rows.bulkWrite(session, models, options);
            int done = result.getInsertedCount()
                    + result.getMatchedCount()
                    + result.getUpserts().size()
                    + result.getDeletedCount();
            if (kind != Kind.DISCARD && done != models.size()) {
                throw new Lost(false);
            }
        }
        unsent.clear();
        unsentBytes = 0;
    }

    /** A router reports a shard that fell silent as a write error too, so only these few are sure to have done nothing. */
    private static void throwIfLost(MongoException failure) {
        int code = failure instanceof MongoBulkWriteException bulk
                        && !bulk.getWriteErrors().isEmpty()
                ? bulk.getWriteErrors().get(0).getCode()
                : failure.getCode();
        if (code == DUPLICATE_KEY
                || code == Fence.VALIDATION_FAILED
                || failure.hasErrorLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL)) {
            throw new Lost(code == Fence.VALIDATION_FAILED);
        }
    }

    /** Any other failure of a commit may be that of the driver's second try, after a first that landed. */
    private static boolean wasAborted(MongoException failure) {
        return failure.getCode() == NO_SUCH_TRANSACTION
                && failure.hasErrorLabel(MongoException.TRANSIENT_TRANSACTION_ERROR_LABEL)
                && !failure.hasErrorLabel(MongoException.UNKNOWN_TRANSACTION_COMMIT_RESULT_LABEL);
    }

    private static BsonDocument documentOf(Mutation.Put put, BsonTimestamp deadline) {
        return Layout.document(put.key(), put.version(), put.value(), deadline);
    }

    private static WriteModel<BsonDocument> deletion(BsonDocument filter) {
        return new DeleteOneModel<>(filter, new DeleteOptions().hint(Layout.KEY_ORDER));
    }
}
