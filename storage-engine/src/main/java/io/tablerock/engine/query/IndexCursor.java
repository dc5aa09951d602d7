package io.tablerock.engine.query;

import io.tablerock.engine.codec.StoreKeys;
import io.tablerock.engine.plan.IndexSpan;
import io.tablerock.engine.plan.KeyPlan;
import io.tablerock.engine.store.KeyRange;
import io.tablerock.engine.store.Row;
import io.tablerock.engine.store.StoreException;
import io.tablerock.engine.store.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Yields, in order, the keys of the rows that some index entries stand for, among those that a key plan allows. */
final class IndexCursor {
    /** A lookup of more entries than this, which are not in the order of their rows, is left to a scan. */
    static final int SORTED_ENTRIES_MAX = 10_000;

    private static final int SORTED_BYTES_MAX = 1 << 20;

    /** Spans that seem to take this much surely hold too many entries, so counting them is spared. */
    private static final long SORTED_STORED_BYTES_MAX = 32 << 20;

    /** Where the keys of a cursor come from. */
    record Source(View view, long tableId, KeyPlan plan) {
        KeyRange bounds() {
            List<KeyRange> ranges = plan.ranges();
            return new KeyRange(
                    ranges.get(0).start(), ranges.get(ranges.size() - 1).end());
        }

        byte[] rowKeyOf(Row entry) {
            return StoreKeys.indexedEntity(tableId, entry.keyArray(), entry.keyLength());
        }
    }

    private final Deque<byte[]> keys = new ArrayDeque<>();
    private @Nullable Unread unread;

    private IndexCursor() {}

    /** Streams the entries of one value, reading about {@code chunkBytes} at a time. Blocks. */
    static IndexCursor streaming(Source source, IndexSpan value, int chunkBytes) {
        IndexCursor cursor = new IndexCursor();
        cursor.unread = cursor.new Unread(source, value, chunkBytes);
        cursor.unread.readChunk();
        return cursor;
    }

    /** An estimate only steers the plan, so a range that takes too long to measure counts as large. Blocks. */
    static boolean isSmall(View view, KeyRange range, long bytesMax) {
        try {
            return view.approximateBytes(range) <= bytesMax;
        } catch (StoreException.Unreachable unmeasured) {
            return false;
        }
    }

    /** Reads all entries of the spans and sorts them, unless there are too many. Blocks. */
    static Optional<IndexCursor> sorted(Source source, List<IndexSpan> spans) {
        List<byte[]> found = new ArrayList<>();
        AtomicInteger bytes = new AtomicInteger();
        BooleanSupplier hasRoom = () -> found.size() <= SORTED_ENTRIES_MAX && bytes.get() <= SORTED_BYTES_MAX;
        for (IndexSpan span : spans) {
            if (!span.isOneValue() && !isSmall(source.view, span.entries(), SORTED_STORED_BYTES_MAX)) {
                return Optional.empty();
            }
            source.view.scan(span.entries(), entry -> {
                found.add(source.rowKeyOf(entry));
                bytes.addAndGet(entry.keyLength());
                return hasRoom.getAsBoolean();
            });
            if (!hasRoom.getAsBoolean()) {
                return Optional.empty();
            }
        }
        KeyRange bounds = source.bounds();
        IndexCursor cursor = new IndexCursor();
        found.stream()
                .filter(key -> bounds.contains(key) && source.plan.nextCandidate(key, key.length) == null)
                .sorted(Arrays::compareUnsigned)
                .forEach(cursor.keys::add);
        return Optional.of(cursor);
    }

    boolean hasKey() {
        return !keys.isEmpty();
    }

    byte[] key() {
        return keys.getFirst();
    }

    /** Those that it holds in memory. */
    Stream<byte[]> readKeys() {
        return keys.stream();
    }

    /** Blocks. */
    void advance() {
        keys.removeFirst();
        if (keys.isEmpty() && unread != null) {
            unread.readChunk();
        }
    }

    /** How far its entries have been read, or empty if to the end. */
    Optional<byte[]> horizon() {
        return unread == null ? Optional.empty() : Optional.of(keys.getLast());
    }

    /** The entries of one value that are still to be read. */
    private final class Unread {
        private final Source source;
        private final IndexSpan value;
        private final int chunkBytes;
        private KeyRange rest;
        private int bytes;

        Unread(Source source, IndexSpan value, int chunkBytes) {
            this.source = source;
            this.value = value;
            this.chunkBytes = chunkBytes;
            this.rest = new KeyRange(
                    entryAt(source.bounds().start()), entryAt(source.bounds().end()));
        }

        void readChunk() {
            bytes = 0;
            source.view.scan(rest, this::visit);
            if (bytes < chunkBytes) {
                unread = null;
            }
        }

        private boolean visit(Row entry) {
            byte[] key = source.rowKeyOf(entry);
            byte[] next = source.plan.nextCandidate(key, key.length);
            bytes += entry.keyLength();
            if (bytes >= chunkBytes) {
                // Allowed or not, the last key is yielded: it is where a page that is out of time can end.
                keys.add(key);
                rest = rest.from(KeyRange.successor(entry.copyOfKey()));
                return false;
            }
            if (next == null) {
                keys.add(key);
            } else {
                entry.skipTo(entryAt(next));
            }
            return true;
        }

        private byte[] entryAt(byte[] entityKey) {
            return StoreKeys.indexEntry(value.index().id(), value.low(), entityKey);
        }
    }
}
