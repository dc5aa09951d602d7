package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;

/**
 * What a database says of its own history, in two keys that every group of commits writes. The first is overwritten with
 * the group's number, and the second is added to. So the two differ exactly when a group before the last has gone
 * missing, with whichever file held it.
 *
 * @param lastGroup the number of the latest group that is present, counting from 1
 * @param groups how many groups are present
 * @param versionFloor the greatest version that they committed
 */
record Tally(long lastGroup, long groups, long versionFloor) {
    /** RocksDB's name for the merge operator that adds little-endian integers. */
    static final String ADDITION = "uint64add";

    /** Every key of the store's user. The tally's own sort after them. */
    static final KeyRange USER_KEYS = new KeyRange(new byte[0], new byte[] {(byte) 0xff});

    private static final byte[] LAST_GROUP_KEY = {(byte) 0xff};
    private static final byte[] GROUPS_KEY = {(byte) 0xff, 1};

    static Tally read(Database database) throws RocksDBException {
        byte[] last = valueOf(LAST_GROUP_KEY, database);
        return new Tally(
                decode(StoredValue.value(last)),
                decode(valueOf(GROUPS_KEY, database)),
                StoredValue.version(last).orElse(0));
    }

    /** Makes a batch the group of this number. */
    static void record(WriteBatch batch, long number, long versionFloor) throws RocksDBException {
        batch.put(LAST_GROUP_KEY, StoredValue.of(versionFloor, encode(number)));
        batch.merge(GROUPS_KEY, encode(1));
    }

    /** How many groups are missing, given that at least {@code syncedGroups} were synced. */
    long missingGroups(long syncedGroups) {
        return Math.max(0, Math.max(lastGroup, syncedGroups) - groups);
    }

    void requireAll(long syncedGroups) throws RocksDBException {
        long missing = missingGroups(syncedGroups);
        if (missing > 0) {
            throw new RocksDBException(
                    "the log or the MANIFEST has lost " + missing + " or more acknowledged writes",
                    new Status(Status.Code.Corruption, Status.SubCode.None, null));
        }
    }

    /** Unlike a get, a seek does not rely on the order of the files, which a {@link Salvage} does not know. */
    private static byte[] valueOf(byte[] key, Database database) throws RocksDBException {
        try (RocksIterator iterator = database.db.newIterator()) {
            iterator.seek(key);
            iterator.status();
            return iterator.isValid() && Arrays.equals(iterator.key(), key) ? iterator.value() : StoredValue.ABSENT;
        }
    }

    private static byte[] encode(long number) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .array();
    }

    private static long decode(byte[] bytes) {
        return bytes.length == 0
                ? 0
                : ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }
}
