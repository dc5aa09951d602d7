package io.tablerock.interchange.load;

import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.SortableText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * All the rows of a file, checked, in key order and with one row to a key. So a bad file is refused before anything is
 * written, and transactions are full in whatever order the rows came. Memory holds one run; the others are spooled.
 *
 * <p>A row is held as one array that sorts bytewise by key and then by its place in the file. No key holds a zero.
 *
 * <pre>
 * record = partitionKey:SortableText 0 rowKey:SortableText 0 place:int64 line:int64 properties
 * </pre>
 */
public final class SortedRows implements Iterable<Row>, AutoCloseable {
    private static final int RUN_BYTES_MAX = 12 << 20;
    private static final int ARRAY_OVERHEAD_BYTES = 24;

    /** Gives the next row, or null after the last. */
    public interface Source {
        @Nullable
        Row next() throws IOException;
    }

    private final IfExists ifExists;
    private final int runBytesMax;
    private final Spool spool = new Spool();
    private final List<Long> runEnds = new ArrayList<>();
    private final List<byte[]> lastRun = new ArrayList<>();
    private long rowsRead;
    private long size;

    public SortedRows(IfExists ifExists) {
        this(ifExists, RUN_BYTES_MAX);
    }

    SortedRows(IfExists ifExists, int runBytesMax) {
        this.ifExists = ifExists;
        this.runBytesMax = runBytesMax;
    }

    /** Takes every row of {@code source}. Call it once. Throws {@link BadInputException} for a repeat that is not allowed. */
    public void fill(Source source) throws IOException {
        boolean ascending = true;
        EntityKey previous = null;
        long runBytes = 0;
        ByteWriter record = new ByteWriter(1024);
        for (Row row = source.next(); row != null; row = source.next()) {
            ascending &= previous == null || previous.compareTo(row.key()) < 0;
            previous = row.key();
            lastRun.add(encode(record.truncate(0), row, rowsRead++).toArray());
            runBytes += ARRAY_OVERHEAD_BYTES + record.length();
            if (runBytes > runBytesMax) {
                spoolRun();
                runBytes = 0;
            }
        }
        lastRun.sort(Arrays::compareUnsigned);
        if (ascending) {
            size = rowsRead;
        } else {
            forEach(row -> size++);
        }
    }

    /** How many distinct keys there are. */
    public long size() {
        return size;
    }

    /** How many rows repeated the key of an earlier one. */
    public long repeats() {
        return rowsRead - size;
    }

    @Override
    public Iterator<Row> iterator() {
        Merge merge = new Merge();
        long start = 0;
        for (long end : runEnds) {
            Spool.Cursor records = spool.read(start, end);
            merge.add(() -> copyOf(records.next()));
            start = end;
        }
        Iterator<byte[]> unspooled = lastRun.iterator();
        merge.add(() -> unspooled.hasNext() ? unspooled.next() : null);
        return merge;
    }

    @Override
    public void close() {
        spool.close();
    }

    private void spoolRun() {
        lastRun.sort(Arrays::compareUnsigned);
        ByteWriter record = new ByteWriter(1024);
        lastRun.forEach(bytes -> spool.append(record.truncate(0).put(bytes)));
        runEnds.add(spool.end());
        lastRun.clear();
    }

    private static ByteWriter encode(ByteWriter record, Row row, long place) {
        record.put(SortableText.encode(row.key().partitionKey())).put(0);
        record.put(SortableText.encode(row.key().rowKey())).put(0);
        return record.bigEndian(place, Long.BYTES)
                .bigEndian(row.line(), Long.BYTES)
                .put(row.properties().bytes());
    }

    private static Row decode(byte[] record) {
        int rowKeyStart = afterZero(record, 0);
        int keyEnd = afterZero(record, rowKeyStart);
        return new Row(
                new EntityKey(
                        SortableText.decode(record, 0, rowKeyStart - 1),
                        SortableText.decode(record, rowKeyStart, keyEnd - 1)),
                new PropertyList(Arrays.copyOfRange(record, keyEnd + 2 * Long.BYTES, record.length)),
                ByteBuffer.wrap(record).getLong(keyEnd + Long.BYTES));
    }

    private static boolean haveOneKey(byte[] record, byte[] other) {
        return Arrays.mismatch(record, other) >= afterZero(record, afterZero(record, 0));
    }

    private static int afterZero(byte[] record, int from) {
        int at = from;
        while (record[at] != 0) {
            at++;
        }
        return at + 1;
    }

    private static byte @Nullable [] copyOf(@Nullable ByteBuffer record) {
        return record == null
                ? null
                : Arrays.copyOfRange(record.array(), record.arrayOffset(), record.arrayOffset() + record.limit());
    }

    private interface Run {
        byte @Nullable [] next();
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared for equality.
    private record Head(byte[] record, Run rest) {}

    private final class Merge implements Iterator<Row> {
        private final PriorityQueue<Head> heads =
                new PriorityQueue<>((one, other) -> Arrays.compareUnsigned(one.record, other.record));

        void add(Run run) {
            byte[] record = run.next();
            if (record != null) {
                heads.add(new Head(record, run));
            }
        }

        @Override
        public boolean hasNext() {
            return !heads.isEmpty();
        }

        @Override
        public Row next() {
            byte[] record = takeLeast();
            Row row = decode(record);
            while (hasNext() && haveOneKey(record, heads.element().record)) {
                row = ifExists.combine(row, decode(takeLeast()));
            }
            return row;
        }

        private byte[] takeLeast() {
            Head least = heads.remove();
            add(least.rest);
            return least.record;
        }
    }
}
