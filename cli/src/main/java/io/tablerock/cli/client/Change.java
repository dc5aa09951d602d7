package io.tablerock.cli.client;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.EntityWrite;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonText;
import io.tablerock.protocol.payload.ValueText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One write, as a client sends it.
 *
 * @param etag what the entity must still have, {@code *} for any, or null if it need not exist
 */
public record Change(
        EntityWrite.Action action,
        EntityKey key,
        PropertyList properties,
        @Nullable String etag) {
    public static Change delete(EntityKey key, String etag) {
        return new Change(EntityWrite.Action.DELETE, key, PropertyList.EMPTY, etag);
    }

    String method() {
        return switch (action) {
            case INSERT -> "POST";
            case REPLACE -> "PUT";
            case MERGE -> "MERGE";
            case DELETE -> "DELETE";
        };
    }

    String resource(TableName table) {
        return action == EntityWrite.Action.INSERT ? table.toString() : resourceOf(table, key);
    }

    static String resourceOf(TableName table, EntityKey key) {
        return new EntitySet("", "", table.toString(), 0).url(key).substring("/".length());
    }

    /** Those beyond the ones that every request has. */
    Map<String, String> headers() {
        if (action == EntityWrite.Action.INSERT) {
            return Map.of("Prefer", "return-no-content");
        }
        return etag == null ? Map.of() : Map.of("If-Match", etag);
    }

    ByteWriter writeBody(ByteWriter out) {
        if (action == EntityWrite.Action.DELETE) {
            return out;
        }
        JsonText.write(out.latin1("{\"PartitionKey\":\""), key.partitionKey());
        JsonText.write(out.latin1("\",\"RowKey\":\""), key.rowKey()).put('"');
        for (PropertyCursor property = properties.cursor(); property.next(); ) {
            writeProperty(out, property);
        }
        return out.put('}');
    }

    /** Unlike a response, this annotates every Double: Azurite would take {@code 1.0} for an Int32. */
    private static void writeProperty(ByteWriter out, PropertyCursor property) {
        EdmType type = property.type();
        boolean evident = type == EdmType.STRING || type == EdmType.INT32 || type == EdmType.BOOLEAN;
        if (!evident) {
            openName(out, property)
                    .latin1("@odata.type\":\"")
                    .latin1(type.wireName())
                    .put('"');
        }
        String quote = ValueText.isJsonLiteral(property) ? "" : "\"";
        openName(out, property).put('"', ':').latin1(quote);
        if (type == EdmType.STRING) {
            JsonText.write(out, property.array(), property.valueStart(), property.valueEnd());
        } else {
            ValueText.write(out, property);
        }
        out.latin1(quote);
    }

    private static ByteWriter openName(ByteWriter out, PropertyCursor property) {
        return JsonText.write(out.put(',', '"'), property.array(), property.nameStart(), property.nameEnd());
    }
}
