package io.tablerock.mongodb;

import static java.util.Objects.requireNonNull;

import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.Versioned;
import io.tablerock.engine.store.View;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.bson.BsonDocument;
import org.bson.BsonTimestamp;
import org.jspecify.annotations.Nullable;

/**
 * The cluster at one point of its time, which is chosen at the first read. It is consistent across shards, holds no lock
 * or cursor there, and lasts for as long as the shards keep history.
 */
final class SnapshotView implements View {
    /** Each batch of a scan is four times the one before, so that a visitor who stops early wastes little. */
    private static final int FIRST_BATCH_ROWS = 128;

    /** The large values of a batch are fetched about this much at a time. */
    private static final int LARGE_BYTES_AT_ONCE = 1 << 20;

    private static final Comparator<Stored> KEY_ORDER = Comparator.comparing(Stored::key, Arrays::compareUnsigned);

    /** Every row of a range, large values aside. */
    private record Batch(KeyRange range, List<Stored> rows, long bytes) {
        Batch(KeyRange range, List<Stored> rows) {
            this(range, rows, Stored.heapBytesOf(rows));
        }

        int indexOf(byte[] key) {
            int found = Collections.binarySearch(
                    rows, new Stored(key, 0, null, 0, new BsonTimestamp(), null, null), KEY_ORDER);
            return found >= 0 ? found : -found - 1;
        }
    }

    private final Finder finder;
    private final Ranges ranges;
    private final RowMemory memory;
    private final Reads reads;
    private final Runnable onClose;

    /** What the last scan stopped in, since the next often goes on from there. */
    private final AtomicReference<@Nullable Batch> kept = new AtomicReference<>();

    private final AtomicBoolean closed = new AtomicBoolean();

    /** Guarded by this. */
    private @Nullable BsonDocument snapshot;

    SnapshotView(Finder finder, Ranges ranges, RowMemory memory, Reads reads, Runnable onClose) {
        this.finder = finder;
        this.ranges = ranges;
        this.memory = memory;
        this.reads = reads;
        this.onClose = onClose;
    }

    @Override
    public CompletableFuture<?> prepare(List<KeyRange> wanted, int rows) {
        checkOpen();
        if (wanted.isEmpty()) {
            return reads.present(null).thenAccept(this::fixAt);
        }
        KeyRange scope = new KeyRange(
                wanted.get(0).start(), wanted.get(wanted.size() - 1).end());
        return reads.present(scope)
                .thenAccept(this::fixAt)
                .thenCompose(fixed -> reads.later(() -> {
                    keep(fetch(wanted.get(0), rows));
                    return true;
                }));
    }

    @Override
    public List<Optional<Versioned>> get(List<byte[]> keys) {
        Map<ByteBuffer, Stored> found = finder.each(keys, Finder.Fields.SMALL_ROW, snapshot());
        found.putAll(largeFrom(
                keys.stream()
                        .map(ByteBuffer::wrap)
                        .map(found::get)
                        .filter(Objects::nonNull)
                        .toList(),
                0));
        return keys.stream()
                .map(key -> found.get(ByteBuffer.wrap(key)))
                .takeWhile(row -> row == null || row.value() != null)
                .map(Stored::valueOf)
                .toList();
    }

    @Override
    public void scan(KeyRange range, Predicate<Row> visitor) {
        checkOpen();
        Batch batch = takeKept();
        KeyRange rest = range;
        while (!rest.isEmpty()) {
            if (batch == null || !batch.range.contains(rest.start())) {
                batch = fetch(
                        rest, batch == null ? FIRST_BATCH_ROWS : Math.max(FIRST_BATCH_ROWS, 4 * batch.rows.size()));
            }
            rest = show(batch, rest, visitor);
        }
        keep(batch);
    }

    @Override
    public void scanUncached(KeyRange range, Predicate<Row> visitor) {
        scan(range, visitor);
    }

    @Override
    public boolean scanMemory(KeyRange range, Predicate<Row> visitor) {
        return false;
    }

    @Override
    public long approximateBytes(KeyRange range) {
        return ranges.approximateBytes(range);
    }

    @Override
    public Optional<byte[]> splitPoint(KeyRange range) {
        return Optional.empty();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            takeKept();
            onClose.run();
        }
    }

    /** Returns what is left of the range, which is nothing if the visitor has stopped. */
    private KeyRange show(Batch batch, KeyRange range, Predicate<Row> visitor) {
        Map<ByteBuffer, Stored> large = Map.of();
        ShownRow shown = new ShownRow();
        for (int i = batch.indexOf(range.start()), end = batch.indexOf(range.end()); i < end; i++) {
            Stored row = batch.rows.get(i);
            if (shown.passesOver(row)) {
                continue;
            }
            if (row.value() == null && !large.containsKey(ByteBuffer.wrap(row.key()))) {
                large = largeFrom(batch.rows.subList(0, end), i);
            }
            if (!visitor.test(
                    shown.on(row.value() == null ? requireNonNull(large.get(ByteBuffer.wrap(row.key()))) : row))) {
                return range.from(range.end());
            }
        }
        return range.from(batch.range.end()).from(shown.wantedFrom());
    }

    /** The next few rows that lack their values, with them. */
    private Map<ByteBuffer, Stored> largeFrom(List<Stored> rows, int first) {
        List<byte[]> keys = new ArrayList<>();
        for (int i = first, bytes = 0; i < rows.size() && bytes < LARGE_BYTES_AT_ONCE; i++) {
            if (rows.get(i).value() == null) {
                keys.add(rows.get(i).key());
                bytes += rows.get(i).key().length + rows.get(i).size();
            }
        }
        return finder.each(keys, Finder.Fields.DOCUMENT, snapshot());
    }

    private Batch fetch(KeyRange range, int rowsWanted) {
        int limit = Math.min(Finder.ROWS_MAX, rowsWanted);
        BsonDocument readConcern = snapshot();
        Finder.Found found = memory.using(
                (long) limit * RowMemory.BYTES_PER_SMALL_ROW,
                () -> finder.first(range, Finder.Fields.SMALL_ROW, limit, readConcern));
        List<Stored> rows = found.rows();
        return new Batch(
                found.isAll()
                        ? range
                        : range.until(
                                KeyRange.successor(rows.get(rows.size() - 1).key())),
                rows);
    }

    private synchronized void fixAt(BsonTimestamp time) {
        snapshot = Finder.snapshotAt(time);
    }

    /** A view that was not prepared has to ask every shard for the time. */
    private synchronized BsonDocument snapshot() {
        checkOpen();
        if (snapshot == null) {
            snapshot = Finder.snapshotAt(finder.present(null));
        }
        return snapshot;
    }

    private void keep(@Nullable Batch batch) {
        if (batch != null && memory.tryKeep(batch.bytes()) && !kept.compareAndSet(null, batch)) {
            memory.release(batch.bytes());
        }
    }

    private @Nullable Batch takeKept() {
        Batch batch = kept.getAndSet(null);
        if (batch != null) {
            memory.release(batch.bytes());
        }
        return batch;
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new StoreException("the view is closed");
        }
    }
}
