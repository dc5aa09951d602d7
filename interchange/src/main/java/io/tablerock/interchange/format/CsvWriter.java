package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.Value;
import io.tablerock.protocol.payload.JsonText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes Storage Explorer's typed CSV. The header names every property of any row, so the rows wait in a spool until the
 * last is known. Columns are numbered as they first appear, so an early row lacks only empty cells at its end.
 */
final class CsvWriter implements RowWriter {
    private static final List<String> UNTYPED =
            List.of(PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY, PropertyNames.TIMESTAMP);

    private static final int BUFFER_BYTES = 64 * 1024;

    private final OutputStream out;
    private final char delimiter;
    private final boolean raw;
    private final Spool spool;
    private final List<String> header = new ArrayList<>(UNTYPED);
    private final Map<String, Integer> columnByName = new HashMap<>();
    private final ByteWriter record = new ByteWriter(1024);

    CsvWriter(OutputStream out, char delimiter, WriteOptions options) {
        this.out = out;
        this.delimiter = delimiter;
        this.raw = options.raw();
        this.spool = new Spool(options.spoolFolder());
        UNTYPED.forEach(name -> columnByName.put(name, columnByName.size()));
    }

    @Override
    public void write(Body lines) throws IOException {
        try (JsonParser parser = JsonFields.FACTORY.createParser(lines.array(), lines.offset(), lines.length())) {
            while (parser.nextToken() != null) {
                List<String> cells = cellsOf(JsonFields.read(parser));
                spool.append(join(record.truncate(0).bigEndian(cells.size(), Integer.BYTES), cells));
            }
        }
    }

    @Override
    public void finish() throws IOException {
        ByteWriter text = join(
                        new ByteWriter(2 * BUFFER_BYTES),
                        header.stream().map(this::guarded).toList())
                .put('\n');
        Spool.Cursor rows = spool.read(0, spool.end());
        for (ByteBuffer row = rows.next(); row != null; row = rows.next()) {
            int cells = row.getInt();
            text.put(row.array(), row.arrayOffset() + row.position(), row.arrayOffset() + row.limit());
            for (; cells < header.size(); cells++) {
                text.put(delimiter);
            }
            if (text.put('\n').length() >= BUFFER_BYTES) {
                out.write(text.array(), 0, text.length());
                text.truncate(0);
            }
        }
        out.write(text.array(), 0, text.length());
    }

    @Override
    public void close() {
        spool.close();
    }

    private List<String> cellsOf(Map<String, Field> fields) {
        fields.keySet().forEach(name -> columnByName.computeIfAbsent(name, this::addColumn));
        String[] cells = new String[header.size()];
        Arrays.fill(cells, "");
        fields.forEach((name, field) -> {
            int column = requireNonNull(columnByName.get(name));
            String text = field.text();
            boolean typed = column >= UNTYPED.size();
            if (typed && field.type() == EdmType.STRING && hasHalfPair(text)) {
                cells[column] = JsonText.quote(text);
                cells[column + 1] = CellText.JSON_STRING_TYPE;
                return;
            }
            cells[column] = isNegativeNumber(field) ? text : guarded(text);
            if (typed) {
                cells[column + 1] = TypeNames.of(field.type());
            }
        });
        return Arrays.asList(cells);
    }

    private int addColumn(String name) {
        if (header.size() + 2 > CsvColumn.COUNT_MAX) {
            throw new BadInputException("the rows have too many different properties for the " + CsvColumn.COUNT_MAX
                    + " columns of a spreadsheet; use JSON Lines");
        }
        header.addAll(List.of(name, name + CsvColumn.TYPE_SUFFIX));
        return header.size() - 2;
    }

    private String guarded(String text) {
        return raw ? text : CellText.guard(text);
    }

    private ByteWriter join(ByteWriter line, List<String> cells) {
        for (String cell : cells) {
            line.put((needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell).getBytes(UTF_8))
                    .put(delimiter);
        }
        return line.truncate(line.length() - 1);
    }

    /** A spreadsheet may split at another delimiter than ours, and run what follows it. */
    private boolean needsQuotes(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == delimiter || c < ' ' || c == '"' || c == ',' || c == ';') {
                return true;
            }
        }
        return cell.startsWith(" ") || cell.endsWith(" ");
    }

    private static boolean isNegativeNumber(Field field) {
        return !field.type().isBytes()
                && field.text().startsWith("-")
                && !field.text().startsWith("-I")
                && Value.parse(EdmType.DOUBLE, field.text()) != null;
    }

    private static boolean hasHalfPair(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }
}
