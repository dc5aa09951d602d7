package io.tablerock.interchange.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.Selection;
import io.tablerock.protocol.payload.ValueText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Files and rows in the short forms that tests compare. */
final class Rows {
    private Rows() {}

    static List<Row> read(Format format, byte[] file, ReadOptions options) {
        List<Row> rows = new ArrayList<>();
        try (RowReader reader = format.read(new ByteArrayInputStream(file), options)) {
            for (Row row = reader.next(); row != null; row = reader.next()) {
                rows.add(row);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return rows;
    }

    static List<String> read(Format format, String file, ReadOptions options) {
        return read(format, file.getBytes(UTF_8), options).stream()
                .map(row -> describe(row.key(), row.properties()))
                .toList();
    }

    static List<String> read(Format format, String file) {
        return read(format, file, ReadOptions.DEFAULT);
    }

    /** Such as {@code p/r Age:Int32=41}. */
    static String describe(EntityKey key, PropertyList properties) {
        StringBuilder text = new StringBuilder(key.partitionKey() + "/" + key.rowKey());
        for (PropertyCursor property = properties.cursor(); property.next(); ) {
            text.append(" " + property.name() + ":" + TypeNames.of(property.type()) + "=");
            if (property.type() == EdmType.STRING) {
                text.append(SortableText.decode(property.array(), property.valueStart(), property.valueEnd()));
            } else {
                ByteWriter value = new ByteWriter(32);
                ValueText.write(value, property);
                text.append(value);
            }
        }
        return text.toString();
    }

    /** The file that exporting these entities from a server gives, a few to a page. */
    static byte[] export(Format format, List<Entity> entities, WriteOptions options) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (RowWriter writer = format.write(file, options)) {
            for (int from = 0; from < entities.size(); from += 7) {
                ByteWriter page = JsonFormat.MINIMAL_METADATA
                        .entities(
                                entities.subList(from, Math.min(from + 7, entities.size())),
                                new EntitySet("http://host/a", "a", "t", 0),
                                Selection.ALL)
                        .text();
                writer.write(Body.of(new QueryPage(Body.of(page)).lines()));
            }
            writer.finish();
        }
        return file.toByteArray();
    }
}
