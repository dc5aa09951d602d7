package io.tablerock.engine.table;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tablerock.engine.codec.TableRecord;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Store;
import io.tablerock.protocol.model.ServiceError;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Commits a long run of unconditional writes, gathering each commit while the one before is synced. A commit starts only
 * once the one before has landed, so what lands is always a prefix. Blocks; not thread-safe.
 */
final class BulkWriter {
    /** Small enough that other writers, who share the committing thread, wait a millisecond or two. */
    private static final int COMMIT_BYTES = 512 << 10;

    private static final int OVERHEAD_BYTES_PER_WRITE = 128;

    private final Store store;

    /** Only for a shared store, where each read is a round trip. */
    private final @Nullable KeyFilter written;

    private Map<ByteBuffer, Mutation> gathered = new LinkedHashMap<>();
    private Map<ByteBuffer, Mutation> inFlight = Map.of();
    private CompletableFuture<?> landing = completedFuture(true);
    private int bytes;

    /** A table whose holds the gathered commit checks already. */
    private @Nullable TableRecord checked;

    BulkWriter(Store store) {
        this.store = store;
        this.written = store.isShared() ? new KeyFilter() : null;
    }

    /** Holds the jobs of a table that is about to be filled. */
    void hold(TableRecord table) {
        table.ids().forEach(id -> gather(Reclaimer.heldJob(id)));
        commitIfFull();
    }

    /** The writes land only while the table's jobs are held. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    void add(TableRecord table, List<Mutation.Write> writes) {
        if (table != checked) {
            checked = table;
            for (long id : table.ids()) {
                Mutation check = Reclaimer.stillHeld(id);
                gathered.putIfAbsent(ByteBuffer.wrap(check.key()), check);
            }
        }
        writes.forEach(this::gather);
        commitIfFull();
    }

    /** Whether this writer has written the key, which nobody else may write. */
    boolean has(byte[] key) {
        if (written != null && !written.mayHave(key)) {
            return false;
        }
        ByteBuffer wrapped = ByteBuffer.wrap(key);
        return gathered.containsKey(wrapped)
                || inFlight.containsKey(wrapped)
                || Commits.await(store.get(key)).isPresent();
    }

    /** Returns once everything is durable. */
    void finish() {
        commit();
        Commits.await(landing);
    }

    /** Waits for the commit under way, whatever comes of it. */
    void settle() {
        landing.handle((result, failure) -> true).join();
    }

    private void gather(Mutation.Write write) {
        if (written != null) {
            written.add(write.key());
        }
        gathered.put(ByteBuffer.wrap(write.key()), write);
        bytes += OVERHEAD_BYTES_PER_WRITE
                + write.key().length
                + (write instanceof Mutation.Put put ? put.value().length : 0);
    }

    private void commitIfFull() {
        if (bytes >= COMMIT_BYTES) {
            commit();
        }
    }

    private void commit() {
        Commits.await(landing);
        inFlight = gathered;
        gathered = new LinkedHashMap<>();
        bytes = 0;
        checked = null;
        landing = new RepeatableCommit(store, List.copyOf(inFlight.values()))
                .send()
                .thenAccept(rejected -> {
                    if (rejected.isPresent()) {
                        throw ServiceError.SERVER_BUSY.exception(
                                "The load was given up, as this server seemed to have died.");
                    }
                });
    }
}
