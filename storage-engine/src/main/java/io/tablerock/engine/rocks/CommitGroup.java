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
                byte[] current = current(mutation.key());
                OptionalLong version = StoredValue.version(current);
                if (!mutation.condition().holdsFor(version)) {
                    return new CommitResult.Rejected(i, version);
                }
                if (!(mutation instanceof Mutation.Check)) {
                    remember(written, mutation.key(), write(mutation.key(), newValue(mutation, current)));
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

    private static byte[] newValue(Mutation mutation, byte[] current) {
        if (mutation instanceof Mutation.Put put) {
            return StoredValue.of(put.version(), put.value());
        }
        if (mutation instanceof Mutation.Rewrite rewrite) {
            return StoredValue.of(rewrite.version(), rewrite.change().apply(StoredValue.value(current)));
        }
        return StoredValue.ABSENT;
    }

    private byte[] write(byte[] key, byte[] stored) throws RocksDBException {
        if (stored.length == 0) {
            batch.delete(key);
        } else {
            batch.put(key, stored);
            versionMax = Math.max(versionMax, StoredValue.version(stored, stored.length));
        }
        return stored;
    }
}
