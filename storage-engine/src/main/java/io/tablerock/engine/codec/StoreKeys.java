package io.tablerock.engine.codec;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.TableName;
import java.util.Arrays;

/**
 * Where everything lives in the store.
 *
 * <pre>
 * 'A' account 0x00                      the account's service properties
 * 'C' account 0x00 name                 a table's record, by its name in lower case
 * 'D' 0x00 id                           a job: the rows or index entries under this id are to be purged
 * 'E' id partitionKey 0x00 rowKey       an entity
 * 'I' id 0x00                           how far the build of an index has come
 * 'I' id value 0x00 partitionKey 0x00 rowKey     an index entry; see {@link IndexedValue}
 * 'L' 0x00                              in a shared store: the first start, which loads the seeds, is past
 * 'T' 0x00                              the time by which rows have been found expired
 *
 * id = 63 bits, as 9 bytes of 7, most significant first, each with its top bit set
 * </pre>
 *
 * Text is {@link SortableText}. No name or key holds a control character, so the zero byte both ends the store's group
 * and sorts a partition before any whose key it begins.
 */
public final class StoreKeys {
    private static final int ID_BYTES = 9;

    /** No text is encoded with this byte. */
    private static final byte[] BEYOND_ALL_TEXT = {(byte) 0xff};
    /** Where the PartitionKey starts in an entity's key. */
    public static final int PARTITION_KEY_START = 1 + ID_BYTES;

    public static final KeyRange RECLAIM_JOBS = new KeyRange(new byte[] {'D', 0}, new byte[] {'D', 1});

    public static final KeyRange ALL_TABLES = new KeyRange(new byte[] {'C'}, new byte[] {'D'});

    private StoreKeys() {}

    public static byte[] serviceProperties(String account) {
        return ofAccount('A', account).put(0).toArray();
    }

    public static byte[] table(String account, TableName name) {
        return ofAccount('C', account).put(0).latin1(name.folded()).toArray();
    }

    public static KeyRange tables(String account) {
        return new KeyRange(
                ofAccount('C', account).put(0).toArray(),
                ofAccount('C', account).put(1).toArray());
    }

    /** The account in the key of a table or of service properties. */
    public static String accountOf(byte[] key) {
        return SortableText.decode(key, 1, groupEnd(key, 1));
    }

    /** In lower case. */
    public static TableName tableNameOf(byte[] key) {
        return TableName.of(SortableText.decode(key, groupEnd(key, 1) + 1, key.length));
    }

    public static byte[] firstLoad() {
        return new byte[] {'L', 0};
    }

    public static byte[] expiryTime() {
        return new byte[] {'T', 0};
    }

    public static byte[] reclaimJob(long id) {
        return putId(new ByteWriter(2 + ID_BYTES).put('D').put(0), id).toArray();
    }

    public static long reclaimedId(byte[] key) {
        return idAt(key, 2);
    }

    public static long tableIdOf(byte[] entityKey) {
        return idAt(entityKey, 1);
    }

    public static KeyRange entities(long tableId) {
        return new KeyRange(partitionBound(tableId, new byte[0]), partitionBound(tableId, BEYOND_ALL_TEXT));
    }

    public static byte[] entity(long tableId, EntityKey key) {
        return rowBound(tableId, SortableText.encode(key.partitionKey()), SortableText.encode(key.rowKey()));
    }

    /** A key after the rows of every partition below {@code partitionKey}, and before all others. */
    public static byte[] partitionBound(long tableId, byte[] partitionKey) {
        return ofTable(tableId, partitionKey.length).put(partitionKey).toArray();
    }

    public static byte[] rowBound(long tableId, byte[] partitionKey, byte[] rowKey) {
        return ofTable(tableId, partitionKey.length + 1 + rowKey.length)
                .put(partitionKey)
                .put(0)
                .put(rowKey)
                .toArray();
    }

    /** The key of another row, or a bound, in the partition of an entity. */
    public static byte[] withRowKey(byte[] entityKey, int partitionKeyEnd, byte[] rowKey) {
        byte[] key = Arrays.copyOf(entityKey, partitionKeyEnd + 1 + rowKey.length);
        System.arraycopy(rowKey, 0, key, partitionKeyEnd + 1, rowKey.length);
        return key;
    }

    /** The offset of the zero byte between the two keys of an entity. */
    public static int partitionKeyEnd(byte[] entityKey) {
        return groupEnd(entityKey, PARTITION_KEY_START);
    }

    public static EntityKey entityKey(byte[] key, int length) {
        int separator = partitionKeyEnd(key);
        return new EntityKey(
                SortableText.decode(key, PARTITION_KEY_START, separator),
                SortableText.decode(key, separator + 1, length));
    }

    /** The entries of an index, and its progress. */
    public static KeyRange index(long indexId) {
        return new KeyRange(indexBound(indexId, new byte[0]), indexBound(indexId + 1, new byte[0]));
    }

    public static KeyRange indexEntries(long indexId) {
        return index(indexId).from(KeyRange.successor(buildProgress(indexId)));
    }

    public static byte[] buildProgress(long indexId) {
        return indexBound(indexId, new byte[] {0});
    }

    /** A key after the entries of every value below {@code value}, and before all others. */
    public static byte[] indexBound(long indexId, byte[] value) {
        return ofIndex(indexId, value.length).put(value).toArray();
    }

    /** {@code entityKey} may be any key within the range of a table, which makes this a bound among the value's entries. */
    public static byte[] indexEntry(long indexId, byte[] value, byte[] entityKey) {
        return ofIndex(indexId, value.length + 1 + entityKey.length)
                .put(value)
                .put(0)
                .put(entityKey, PARTITION_KEY_START, entityKey.length)
                .toArray();
    }

    /** The key of the entity that an index entry stands for. */
    public static byte[] indexedEntity(long tableId, byte[] entry, int length) {
        int start = groupEnd(entry, PARTITION_KEY_START) + 1;
        return ofTable(tableId, length - start).put(entry, start, length).toArray();
    }

    /** Appends the low bits of a number so that they keep their order and hold no zero byte. */
    static ByteWriter putSeptets(ByteWriter out, long bits, int count) {
        for (int i = count - 1; i >= 0; i--) {
            out.put((int) (bits >>> (7 * i)) | 0x80);
        }
        return out;
    }

    private static long idAt(byte[] key, int start) {
        long id = 0;
        for (int i = 0; i < ID_BYTES; i++) {
            id = (id << 7) | (key[start + i] & 0x7f);
        }
        return id;
    }

    private static int groupEnd(byte[] key, int from) {
        int at = from;
        while (key[at] != 0) {
            at++;
        }
        return at;
    }

    private static ByteWriter ofIndex(long indexId, int moreBytes) {
        return putId(new ByteWriter(PARTITION_KEY_START + moreBytes).put('I'), indexId);
    }

    private static ByteWriter ofAccount(char kind, String account) {
        return new ByteWriter(96).put(kind).put(SortableText.encode(account));
    }

    private static ByteWriter ofTable(long tableId, int moreBytes) {
        return putId(new ByteWriter(PARTITION_KEY_START + moreBytes).put('E'), tableId);
    }

    private static ByteWriter putId(ByteWriter out, long id) {
        return putSeptets(out, id, ID_BYTES);
    }
}
