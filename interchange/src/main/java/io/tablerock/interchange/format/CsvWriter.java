package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNull;

import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes Storage Explorer's typed CSV. The header names every property of any row, in the order that they first appear,
 * so the pages wait in a spool until the last is known.
 */
final class CsvWriter implements RowWriter {

    private static final int BUFFER_BYTES = 64 * 1024;

    private final OutputStream out;
    private final CsvCells cells;
    private final Spool spool;

    /** The place of each property in a row. A value and its type take one place. */
    private final Map<String, Integer> places = new LinkedHashMap<>();

    private final ByteWriter text = new ByteWriter(2 * BUFFER_BYTES);

    CsvWriter(OutputStream out, char delimiter, WriteOptions options) {
        this.out = out;
        this.cells = new CsvCells(delimiter, options.raw());
        this.spool = new Spool(options.spoolFolder());
        addColumns(CsvPage.UNTYPED);
    }

    @Override
    public Body prepare(Body lines) throws IOException {
        return CsvPage.of(lines, cells);
    }

    @Override
    public void append(Body page) {
        addColumns(CsvPage.namesIn(
                ByteBuffer.wrap(page.array(), page.offset(), page.length()).slice()));
        spool.append(page);
    }

    @Override
    public void finish() throws IOException {
        places.forEach((name, place) -> {
            cells.putText(text, name).put(cells.delimiter());
            if (isTyped(place)) {
                cells.putText(text, name + CsvColumn.TYPE_SUFFIX).put(cells.delimiter());
            }
        });
        endLine();
        Spool.Cursor pages = spool.read(0, spool.end());
        for (ByteBuffer page = pages.next(); page != null; page = pages.next()) {
            writeRows(page);
        }
        out.write(text.array(), 0, text.length());
    }

    @Override
    public void close() {
        spool.close();
    }

    private void addColumns(List<String> names) {
        names.forEach(name -> places.putIfAbsent(name, places.size()));
        if (2 * places.size() - CsvPage.UNTYPED.size() > CsvColumn.COUNT_MAX) {
            throw new BadInputException("the rows have too many different properties for the " + CsvColumn.COUNT_MAX
                    + " columns of a spreadsheet; use JSON Lines");
        }
    }

    private void writeRows(ByteBuffer page) throws IOException {
        int[] placeByNumber = CsvPage.namesIn(page).stream()
                .mapToInt(name -> requireNonNull(places.get(name)))
                .toArray();
        // Where each place's cells lie in the page's array. An end of 0 marks a property that the row lacks.
        int[] starts = new int[places.size()];
        int[] ends = new int[places.size()];
        ByteBuffer rows = CsvPage.rowsIn(page);
        while (rows.hasRemaining()) {
            for (int count = rows.getInt(); count > 0; count--) {
                int place = placeByNumber[rows.getInt()];
                int length = rows.getInt();
                starts[place] = rows.arrayOffset() + rows.position();
                ends[place] = starts[place] + length;
                rows.position(rows.position() + length);
            }
            for (int place = 0; place < ends.length; place++) {
                if (ends[place] > 0) {
                    text.put(rows.array(), starts[place], ends[place]);
                } else if (isTyped(place)) {
                    text.put(cells.delimiter());
                }
                text.put(cells.delimiter());
                ends[place] = 0;
            }
            endLine();
        }
    }

    /** The line break takes the place of the last delimiter. */
    private void endLine() throws IOException {
        if (text.truncate(text.length() - 1).put('\n').length() >= BUFFER_BYTES) {
            out.write(text.array(), 0, text.length());
            text.truncate(0);
        }
    }

    private static boolean isTyped(int place) {
        return place >= CsvPage.UNTYPED.size();
    }
}
