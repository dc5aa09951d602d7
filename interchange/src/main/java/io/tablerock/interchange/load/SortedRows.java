package io.tablerock.interchange.load;

import io.tablerock.interchange.format.Row;
import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All the rows of a file, checked, in key order and with one row to a key. So a bad file is refused before anything is
 * written, and transactions are full in whatever order the rows came. Memory holds one run; the others are spooled.
 */
public final class SortedRows implements Iterable<Row>, AutoCloseable {
    private static final int RUN_BYTES_MAX = 16 << 20;
    /** The objects of a row, beyond its text. */
    private static final int ROW_OVERHEAD_BYTES = 200;

    private static final Comparator<Row> BY_KEY = Comparator.comparing(Row::key);

    private final IfExists ifExists;
    private final int runBytesMax;
    private final Spool spool = new Spool();
    private final List<Long> runEnds = new ArrayList<>();
    private final List<Row> lastRun = new ArrayList<>();
    private long rowsRead;
    private long size;

    public SortedRows(IfExists ifExists) {
        this(ifExists, RUN_BYTES_MAX);
    }

    SortedRows(IfExists ifExists, int runBytesMax) {
        this.ifExists = ifExists;
        this.runBytesMax = runBytesMax;
    }

    /** Gives the next row, or null after the last. */
    public interface Source {
        @Nullable
        Row next() throws IOException;
    }

    /** Takes every row of {@code source}. Call it once. Throws {@link BadInputException} for a repeat that is not allowed. */
    public void fill(Source source) throws IOException {
        boolean ascending = true;
        EntityKey previous = null;
        long runBytes = 0;
        for (Row row = source.next(); row != null; row = source.next()) {
            EntityKey key = row.key();
            ascending &= previous == null || previous.compareTo(key) < 0;
            previous = key;
            rowsRead++;
            lastRun.add(row);
            runBytes += ROW_OVERHEAD_BYTES
                    + row.properties().bytes().length
                    + 2L * (key.partitionKey().length() + key.rowKey().length());
            if (runBytes > runBytesMax) {
                spoolRun();
                runBytes = 0;
            }
        }
        lastRun.sort(BY_KEY);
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
        // Of equal keys, the earlier run's comes first, which keeps the file's order.
        PriorityQueue<Run> runs = new PriorityQueue<>();
        long start = 0;
        for (long end : runEnds) {
            Spool.Cursor records = spool.read(start, end);
            Run.offer(runs, runs.size(), () -> decode(records.next()));
            start = end;
        }
        Iterator<Row> unspooled = lastRun.iterator();
        Run.offer(runs, runs.size(), () -> unspooled.hasNext() ? unspooled.next() : null);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !runs.isEmpty();
            }

            @Override
            public Row next() {
                Row row = Run.takeLeast(runs);
                while (hasNext() && runs.element().head().key().equals(row.key())) {
                    row = ifExists.combine(row, Run.takeLeast(runs));
                }
                return row;
            }
        };
    }

    @Override
    public void close() {
        spool.close();
    }

    private void spoolRun() {
        lastRun.sort(BY_KEY);
        ByteWriter record = new ByteWriter(1024);
        for (Row row : lastRun) {
            Spool.putText(record.truncate(0), row.key().partitionKey());
            Spool.putText(record, row.key().rowKey());
            spool.append(record.bigEndian(row.line(), Long.BYTES)
                    .put(row.properties().bytes()));
        }
        runEnds.add(spool.end());
        lastRun.clear();
    }

    private static @Nullable Row decode(@Nullable ByteBuffer record) {
        if (record == null) {
            return null;
        }
        EntityKey key = new EntityKey(Spool.text(record), Spool.text(record));
        long line = record.getLong();
        byte[] properties = new byte[record.remaining()];
        record.get(properties);
        return new Row(key, new PropertyList(properties), line);
    }

    private record Run(Row head, int number, Supplier<@Nullable Row> rest) implements Comparable<Run> {
        static void offer(PriorityQueue<Run> runs, int number, Supplier<@Nullable Row> rows) {
            Row head = rows.get();
            if (head != null) {
                runs.add(new Run(head, number, rows));
            }
        }

        static Row takeLeast(PriorityQueue<Run> runs) {
            Run least = runs.remove();
            offer(runs, least.number, least.rest);
            return least.head;
        }

        @Override
        public int compareTo(Run other) {
            int byKey = head.key().compareTo(other.head.key());
            return byKey != 0 ? byKey : Integer.compare(number, other.number);
        }
    }
}
