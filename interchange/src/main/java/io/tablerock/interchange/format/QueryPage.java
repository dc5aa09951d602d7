package io.tablerock.interchange.format;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One page of a query, as any table service sends it in JSON with minimal metadata. Each entity is copied, never
 * decoded, so an export is as fast as it can be and holds exactly what the service said.
 */
public final class QueryPage {
    /** An entity's key, and the ETag that it had. */
    public record Version(EntityKey key, String etag) {}

    private static final String ETAG = "odata.etag";

    private final Body page;
    private final ByteWriter lines;
    private int count;
    private int lastLineStart;

    /** Throws {@link BadInputException} if {@code page} is anything else. */
    public QueryPage(Body page) {
        this.page = page;
        lines = new ByteWriter(page.length());
        forEachEntity(this::copyEntity);
    }

    public int count() {
        return count;
    }

    /** The entities as JSON Lines, without their {@code odata.} members. */
    public ByteWriter lines() {
        return lines;
    }

    /** Of a page that is not empty. */
    public EntityKey firstKey() {
        return keyAt(0);
    }

    public EntityKey lastKey() {
        return keyAt(lastLineStart);
    }

    public List<Row> rows() {
        RowMaker maker = new RowMaker(Mapping.DEFAULT);
        List<Row> rows = new ArrayList<>(count);
        forEachEntity(parser -> {
            Map<String, Field> fields = JsonFields.read(parser);
            try {
                rows.add(maker.make(fields, 0));
            } catch (BadInputException refusedByAzure) {
                throw refusedByAzure.at("key " + Row.nameOf(keyOf(fields)));
            }
        });
        return rows;
    }

    public List<Version> versions() {
        List<Version> versions = new ArrayList<>(count);
        forEachEntity(parser -> {
            Map<String, Field> members = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, new Field(EdmType.STRING, parser.getText()));
            }
            versions.add(new Version(keyOf(members), textOf(members, ETAG)));
        });
        return versions;
    }

    private interface EntityVisitor {
        /** Reads the object that {@code parser} has just entered, to its end. */
        void visit(JsonParser parser) throws IOException;
    }

    private void forEachEntity(EntityVisitor visitor) {
        try (JsonParser parser = JsonFields.FACTORY.createParser(page.array(), page.offset(), page.length())) {
            JsonToken token = parser.nextToken();
            while (token != null && !(token == JsonToken.START_ARRAY && "value".equals(parser.currentName()))) {
                token = parser.nextToken();
            }
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                visitor.visit(parser);
            }
            if (parser.currentToken() != JsonToken.END_ARRAY) {
                throw new JsonParseException("no array of entities");
            }
        } catch (IOException malformed) {
            throw new BadInputException("the service's answer is not a page of entities");
        }
    }

    /** Every service puts the metadata first. */
    private void copyEntity(JsonParser parser) throws IOException {
        String name = parser.nextFieldName();
        while (name != null && name.startsWith(JsonFields.METADATA_PREFIX)) {
            parser.nextToken();
            name = parser.nextFieldName();
        }
        int start = offsetOf(parser);
        while (parser.currentToken() != JsonToken.END_OBJECT) {
            parser.skipChildren().nextToken();
        }
        count++;
        lastLineStart = lines.length();
        lines.put('{').put(page.array(), start, offsetOf(parser)).put('}', '\n');
    }

    private int offsetOf(JsonParser parser) {
        return page.offset() + (int) parser.currentTokenLocation().getByteOffset();
    }

    private EntityKey keyAt(int lineStart) {
        try (JsonParser parser =
                JsonFields.FACTORY.createParser(lines.array(), lineStart, lines.length() - lineStart)) {
            parser.nextToken();
            return keyOf(JsonFields.read(parser));
        } catch (IOException malformed) {
            throw new BadInputException("the service's answer is not a page of entities");
        }
    }

    private static EntityKey keyOf(Map<String, Field> fields) {
        return new EntityKey(textOf(fields, PropertyNames.PARTITION_KEY), textOf(fields, PropertyNames.ROW_KEY));
    }

    private static String textOf(Map<String, Field> fields, String name) {
        Field field = fields.get(name);
        if (field == null) {
            throw new BadInputException("the service sent an entity with no " + name);
        }
        return field.text();
    }
}
