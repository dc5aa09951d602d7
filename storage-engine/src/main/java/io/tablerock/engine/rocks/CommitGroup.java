package io.tablerock.engine.rocks;

import io.tablerock.engine.store.CommitResult;
import io.tablerock.engine.store.Condition;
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
    /** A group closes with the commit that takes it past this, which bounds its memory and its members' wait. */
    private static final long BYTES_MAX = 4 << 20;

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
        // New values go straight into the batch, off the heap: a hundred small merges can come to 100 MB.
        Map<ByteBuffer, byte[]> written = new HashMap<>();
        boolean accepted = false;
        batch.setSavePoint();
        try {
            for (int i = 0; i < mutations.size(); i++) {
                Mutation mutation = mutations.get(i);
                boolean isBlind = mutation instanceof Mutation.Write
                        && mutation.condition().equals(Condition.NONE);
                byte[] current = isBlind ? StoredValue.ABSENT : current(mutation.key());
                OptionalLong version = StoredValue.version(current);
                if (!mutation.condition().holdsFor(version)) {
                    return new CommitResult.Rejected(i, version);
                }
                if (mutation instanceof Mutation.Write write) {
                    apply(write, written);
                } else if (mutation instanceof Mutation.Derive derive) {
                    for (Mutation.Write write : derive.writes().apply(StoredValue.decode(current))) {
                        apply(write, written);
                    }
                }
            }
            accepted = true;
        } finally {
            if (!accepted) {
                batch.rollbackToSavePoint();
            }
        }
        known.putAll(written);
        return CommitResult.COMMITTED;
    }

    /** Once this is false no more may be added, which is why the group need remember nothing further. */
    boolean hasRoom() {
        return bytes < BYTES_MAX;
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
                .filter(mutation -> mutation.condition().mayBeAbsent()
                        && !mutation.condition().equals(Condition.NONE))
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
            remember(known, key, stored);
        }
        return stored;
    }

    private void remember(Map<ByteBuffer, byte[]> values, byte[] key, byte[] stored) {
        bytes += key.length + stored.length;
        if (hasRoom()) {
            values.put(ByteBuffer.wrap(key), stored);
        }
    }

    private void apply(Mutation.Write write, Map<ByteBuffer, byte[]> written) throws RocksDBException {
        byte[] stored = StoredValue.ABSENT;
        if (write instanceof Mutation.Put put) {
            stored = StoredValue.of(put.version(), put.value());
            batch.put(put.key(), stored);
            versionMax = Math.max(versionMax, put.version());
        } else {
            batch.delete(write.key());
        }
        remember(written, write.key(), stored);
    }
}
