package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Mutation;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** The commits that share one write to the log. Each is judged against the store as the earlier ones leave it. */
final class CommitGroup {
    /** A seek costs about as much as looking up this many keys. */
    private static final int VACANCY_KEYS_MIN = 8;

    private final PointReader reader;
    /** Every key that the group has read or written, with its {@link StoredValue} as of the last accepted commit. */
    private final Map<ByteBuffer, byte[]> known = new HashMap<>();

    private final WriteBatch batch;
    private long bytes;
    private long versionMax = Long.MIN_VALUE;

    CommitGroup(PointReader reader, WriteBatch emptyBatch) {
        this.reader = reader;
        this.batch = emptyBatch;
    }

    /** Adds all of a commit to the batch, or none of it. The result holds only once the batch is durable. */
    CommitResult add(List<Mutation> mutations) throws RocksDBException {
        learnVacancies(mutations);
        byte[][] newValues = new byte[mutations.size()][];
        for (int i = 0; i < newValues.length; i++) {
            Mutation mutation = mutations.get(i);
            byte[] current = current(mutation.key());
            OptionalLong version = StoredValue.version(current);
            if (!mutation.condition().holdsFor(version)) {
                return new CommitResult.Rejected(i, version);
            }
            newValues[i] = apply(mutation, current);
        }
        for (int i = 0; i < newValues.length; i++) {
            if (!(mutations.get(i) instanceof Mutation.Check)) {
                write(mutations.get(i).key(), newValues[i]);
            }
        }
        return CommitResult.COMMITTED;
    }

    /** How much the group has read and written. */
    long bytes() {
        return bytes;
    }

    long versionMax() {
        return versionMax;
    }

    /** A bulk load mostly fills a gap between keys, and one seek then answers for all of its rows. */
    private void learnVacancies(List<Mutation> mutations) {
        if (mutations.size() < VACANCY_KEYS_MIN) {
            return;
        }
        List<byte[]> keys = mutations.stream()
                .filter(mutation -> mutation.condition().mayBeAbsent())
                .map(Mutation::key)
                .toList();
        if (keys.size() >= VACANCY_KEYS_MIN
                && reader.isVacant(
                        Collections.min(keys, Arrays::compareUnsigned),
                        Collections.max(keys, Arrays::compareUnsigned))) {
            keys.forEach(key -> known.putIfAbsent(ByteBuffer.wrap(key), StoredValue.ABSENT));
        }
    }

    private byte[] current(byte[] key) {
        byte[] stored = known.get(ByteBuffer.wrap(key));
        if (stored == null) {
            stored = reader.read(key);
            bytes += stored.length;
            if (bytes < GroupCommitter.GROUP_BYTES_MAX) {
                known.put(ByteBuffer.wrap(key), stored);
            }
        }
        return stored;
    }

    private static byte[] apply(Mutation mutation, byte[] current) {
        if (mutation instanceof Mutation.Put put) {
            return StoredValue.of(put.version(), put.value());
        }
        if (mutation instanceof Mutation.Rewrite rewrite) {
            return StoredValue.of(rewrite.version(), rewrite.change().apply(StoredValue.value(current)));
        }
        return mutation instanceof Mutation.Delete ? StoredValue.ABSENT : current;
    }

    private void write(byte[] key, byte[] stored) throws RocksDBException {
        if (stored.length == 0) {
            batch.delete(key);
        } else {
            batch.put(key, stored);
            versionMax = Math.max(versionMax, StoredValue.version(stored, stored.length));
        }
        known.put(ByteBuffer.wrap(key), stored);
        bytes += key.length + stored.length;
    }
}
