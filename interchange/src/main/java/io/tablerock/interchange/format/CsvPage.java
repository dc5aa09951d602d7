package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tablerock.interchange.spool.Spool;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a page of entities into finished CSV cells that have yet to be put in columns. A page numbers its properties
 * itself, so pages can be converted side by side and in any order.
 *
 * <pre>
 * page = namesStart:int32 row* name:text*
 * row  = count:int32 (nameNumber:int32 length:int32 cells){count}
 * </pre>
 */
final class CsvPage {

    /** These have no column of types. */
    static final List<String> UNTYPED =
            List.of(PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY, PropertyNames.TIMESTAMP);

    /** A name, and what the current row says of it. Its type may be declared before its value or after. */
    private static final class Property {
        final String name;
        int number = -1;
        String text = "";
        EdmType implied = EdmType.STRING;

        @Nullable
        EdmType declared;

        Property(String name) {
            this.name = name;
        }
    }

    private final CsvCells cells;
    private final ByteWriter page;
    private final List<String> names = new ArrayList<>(UNTYPED);

    /** Under the names of both their values and their annotations. */
    private final Map<String, Property> byMember = new HashMap<>();

    private final List<Property> row = new ArrayList<>();
    private final List<Property> annotated = new ArrayList<>();

    private CsvPage(CsvCells cells, int capacity) {
        this.cells = cells;
        page = new ByteWriter(capacity);
    }

    static Body of(Body lines, CsvCells cells) throws IOException {
        try (JsonParser parser = JsonFields.FACTORY.createParser(lines.array(), lines.offset(), lines.length())) {
            return new CsvPage(cells, lines.length()).convert(parser);
        }
    }

    /** By their numbers. */
    static List<String> namesIn(ByteBuffer page) {
        ByteBuffer texts = page.duplicate().position(page.getInt(0));
        List<String> names = new ArrayList<>();
        while (texts.hasRemaining()) {
            names.add(Spool.text(texts));
        }
        return names;
    }

    static ByteBuffer rowsIn(ByteBuffer page) {
        return page.duplicate().position(Integer.BYTES).limit(page.getInt(0));
    }

    private Body convert(JsonParser parser) throws IOException {
        page.reserve(Integer.BYTES);
        while (parser.nextToken() != null) {
            readRow(parser);
            putRow();
        }
        fillIn(0, page.length());
        names.forEach(name -> Spool.putText(page, name));
        return Body.of(page);
    }

    private void readRow(JsonParser parser) throws IOException {
        for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_NULL || member.startsWith(JsonFields.METADATA_PREFIX)) {
                continue;
            }
            Property property = propertyOf(member);
            if (member.length() > property.name.length()) {
                property.declared = TypeNames.parse(parser.getText());
                annotated.add(property);
            } else {
                property.text = parser.getText();
                property.implied = JsonFields.impliedType(parser);
                row.add(property);
            }
        }
    }

    private void putRow() {
        page.bigEndian(row.size(), Integer.BYTES);
        for (Property property : row) {
            int number = numberOf(property);
            int lengthAt = page.bigEndian(number, Integer.BYTES).reserve(Integer.BYTES);
            if (number < UNTYPED.size()) {
                cells.putText(page, property.text);
            } else {
                cells.putTyped(page, requireNonNullElse(property.declared, property.implied), property.text);
            }
            fillIn(lengthAt, page.length() - lengthAt - Integer.BYTES);
        }
        annotated.forEach(property -> property.declared = null);
        annotated.clear();
        row.clear();
    }

    private Property propertyOf(String member) {
        Property property = byMember.get(member);
        if (property == null) {
            property = byMember.computeIfAbsent(JsonFields.propertyOf(member), Property::new);
            byMember.put(member, property);
        }
        return property;
    }

    private int numberOf(Property property) {
        if (property.number < 0) {
            property.number = UNTYPED.contains(property.name) ? UNTYPED.indexOf(property.name) : names.size();
            if (property.number == names.size()) {
                names.add(property.name);
            }
        }
        return property.number;
    }

    private void fillIn(int at, int value) {
        ByteBuffer.wrap(page.array()).putInt(at, value);
    }
}
