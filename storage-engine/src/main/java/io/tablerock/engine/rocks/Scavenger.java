package io.tablerock.engine.rocks;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Workers;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives back the space of keys that are deleted from a full store. A deletion frees nothing until it is compacted with
 * its value, and a store that takes no data has no reason of its own to flush or compact.
 */
final class Scavenger implements AutoCloseable {
    /** Lets a client's run of deletes share one pass. */
    private static final Duration GATHERING_TIME = Duration.ofMillis(500);

    /** Past this, deletions are dense enough for RocksDB to compact their files by itself. */
    private static final int KEYS_MAX = 4096;

    /** Keys with less than this between them are compacted together. */
    private static final long GAP_BYTES_MAX = 64 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Scavenger.class);

    private final Volume volume;
    private final ScheduledExecutorService worker =
            new ScheduledThreadPoolExecutor(1, Workers.named("scavenge"), new ThreadPoolExecutor.DiscardPolicy());

    /** Guarded by this object's lock. A pass is due whenever it is not empty. */
    private final NavigableSet<byte[]> deleted = new TreeSet<>(Arrays::compareUnsigned);

    Scavenger(Volume volume) {
        this.volume = volume;
    }

    /** Reports a commit that has landed while the store was full. Never blocks. */
    synchronized void onCommitted(List<Mutation> mutations) {
        boolean wasIdle = deleted.isEmpty();
        for (Mutation mutation : mutations) {
            if (!(mutation instanceof Mutation.Check) && deleted.size() < KEYS_MAX) {
                deleted.add(mutation.key());
            }
        }
        if (wasIdle && !deleted.isEmpty()) {
            var unused = worker.schedule(this::pass, GATHERING_TIME.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Does not wait: closing the volume cuts a running pass short. */
    @Override
    public void close() {
        worker.shutdownNow();
    }

    private synchronized List<byte[]> takeDeleted() {
        List<byte[]> keys = List.copyOf(deleted);
        deleted.clear();
        return keys;
    }

    private void pass() {
        List<byte[]> keys = takeDeleted();
        Database database = volume.enter();
        try {
            int first = 0;
            for (int last = 0; last < keys.size(); last++) {
                if (last + 1 == keys.size()
                        || database.approximateBytes(new KeyRange(keys.get(last), keys.get(last + 1)))
                                > GAP_BYTES_MAX) {
                    database.compact(new KeyRange(keys.get(first), KeyRange.successor(keys.get(last))));
                    first = last + 1;
                }
            }
        } catch (RocksDBException failure) {
            LOG.warn("The space of deleted entities is not free yet: {}", failure.getMessage());
        } finally {
            database.gate.leave();
        }
    }
}
