package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.Ticks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads Storage Explorer's typed CSV, plain CSV, and mixtures. Records stream through until one has a cell without a
 * type. The rest of the file then waits in a spool while the types of such columns are worked out.
 */
final class CsvRowReader implements RowReader {
    private final CsvRecords records;
    private final List<CsvColumn> columns;
    private final RowMaker maker;
    private final boolean allowsEmptyKeys;
    private final Spool spool = new Spool();
    private final List<String> inferredTypes = new ArrayList<>();
    private @Nullable List<String> firstRecord;
    private Spool.@Nullable Cursor spooled;

    CsvRowReader(InputStream in, ReadOptions options) throws IOException {
        records = new CsvRecords(in, options);
        try {
            columns = CsvColumn.allOf(records.header(), records.delimiter(), options);
        } catch (BadInputException badHeader) {
            throw badHeader.atLine(records.line());
        }
        maker = new RowMaker(options.mapping());
        allowsEmptyKeys = options.allowsEmptyKeys();
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (spooled == null) {
            List<String> cells = nextRecord();
            if (cells == null) {
                return null;
            }
            firstRecord = requireNonNullElse(firstRecord, cells);
            if (!needsInference(cells)) {
                return rowOf(cells, records.line());
            }
            spooled = inferFrom(cells, firstRecord);
        }
        ByteBuffer record = spooled.next();
        if (record == null) {
            return null;
        }
        long line = record.getLong();
        List<String> cells = new ArrayList<>();
        while (record.hasRemaining()) {
            cells.add(Spool.text(record));
        }
        return rowOf(cells, line);
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(maker.notes());
        if (!inferredTypes.isEmpty()) {
            notes.add("Types inferred, which --type overrides: " + String.join(", ", inferredTypes) + ".");
        }
        return notes;
    }

    @Override
    public void close() throws IOException {
        try (spool) {
            records.close();
        }
    }

    private boolean needsInference(List<String> cells) {
        for (CsvColumn column : columns) {
            if (column.needsInference(cells)) {
                return true;
            }
        }
        return false;
    }

    private Spool.Cursor inferFrom(List<String> start, List<String> first) throws IOException {
        ByteWriter record = new ByteWriter(1024);
        for (List<String> cells = start; cells != null; cells = nextRecord()) {
            for (CsvColumn column : columns) {
                column.see(cells, records.line());
            }
            record.truncate(0).bigEndian(records.line(), Long.BYTES);
            cells.forEach(cell -> Spool.putText(record, cell));
            spool.append(record);
        }
        for (CsvColumn column : columns) {
            String inferred = column.decide(first);
            if (inferred != null) {
                inferredTypes.add(inferred);
            }
        }
        return spool.read(0, spool.end());
    }

    private @Nullable List<String> nextRecord() throws IOException {
        List<String> cells = records.next();
        List<String> header = records.header();
        for (int i = 0; cells != null && i < cells.size(); i++) {
            if ((i >= header.size() || header.get(i).isEmpty()) && !cells.get(i).isBlank()) {
                throw new BadInputException("cell " + (i + 1) + ", " + BadInputException.quote(cells.get(i))
                                + ", is in a column that the header does not name")
                        .atLine(records.line());
            }
        }
        return cells;
    }

    private static boolean hasEmptyKey(Row row) {
        return row.key().partitionKey().isEmpty() || row.key().rowKey().isEmpty();
    }

    private static boolean wasExported(Map<String, Field> fields) {
        Field timestamp = fields.get(PropertyNames.TIMESTAMP);
        return timestamp != null && Ticks.parse(timestamp.text()) != Ticks.INVALID;
    }

    private Row rowOf(List<String> cells, long line) {
        try {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (CsvColumn column : columns) {
                Field field = column.read(cells);
                if (field != null) {
                    fields.put(column.name(), field);
                }
            }
            Row row = maker.make(fields, line);
            if (!allowsEmptyKeys && hasEmptyKey(row) && !wasExported(fields)) {
                throw new BadInputException(
                        "a key is empty, as in a line of totals or units; remove the line, or pass --allow-empty-keys");
            }
            return row;
        } catch (BadInputException bad) {
            throw bad.atLine(line);
        }
    }
}
