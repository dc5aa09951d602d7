package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.Ticks;

/** Writes the members of entities, each with a comma after it, straight from their stored bytes. */
final class JsonEntityWriter implements Projection.Members {
    private final ByteWriter out;
    private final JsonFormat level;
    private final EntitySet set;
    private final Projection projection;

    JsonEntityWriter(ByteWriter out, JsonFormat level, EntitySet set, Selection selection) {
        this.out = out;
        this.level = level;
        this.set = set;
        this.projection = new Projection(selection);
    }

    void write(Entity entity) {
        if (level == JsonFormat.FULL_METADATA) {
            out.latin1("\"odata.type\":\"").latin1(set.typeName()).latin1("\",\"odata.id\":\"");
            set.writeLink(out.latin1(set.baseUrl()).put('/'), entity.key());
            out.put('"').put(',');
        }
        if (level != JsonFormat.NO_METADATA) {
            ETags.writeJson(out.latin1("\"odata.etag\":"), entity.timestamp());
            out.put(',');
        }
        if (level == JsonFormat.FULL_METADATA) {
            set.writeLink(out.latin1("\"odata.editLink\":\""), entity.key());
            out.put('"').put(',');
        }
        projection.walk(entity, this);
    }

    @Override
    public void key(String name, String value) {
        JsonText.write(out.put('"').latin1(name).latin1("\":\""), value)
                .put('"')
                .put(',');
    }

    @Override
    public void timestamp(long ticks) {
        if (level == JsonFormat.FULL_METADATA) {
            out.latin1("\"Timestamp@odata.type\":\"Edm.DateTime\",");
        }
        Ticks.write(out.latin1("\"Timestamp\":\""), ticks);
        out.put('"').put(',');
    }

    @Override
    public void property(PropertyCursor property) {
        if (property.type() == EdmType.STRING) {
            openName(property).latin1("\":\"");
            JsonText.write(out, property.array(), property.valueStart(), property.valueEnd())
                    .put('"');
        } else if (isJsonLiteral(property)) {
            ValueText.write(openName(property).put('"').put(':'), property);
        } else {
            if (level != JsonFormat.NO_METADATA) {
                openName(property)
                        .latin1("@odata.type\":\"")
                        .latin1(property.type().wireName())
                        .put('"')
                        .put(',');
            }
            ValueText.write(openName(property).latin1("\":\""), property);
            out.put('"');
        }
        out.put(',');
    }

    @Override
    public void missing(String name) {
        JsonText.write(out.put('"'), name).latin1("\":null,");
    }

    private ByteWriter openName(PropertyCursor property) {
        return JsonText.write(out.put('"'), property.array(), property.nameStart(), property.nameEnd());
    }

    /** Whether JSON has a spelling that shows the type. Other values travel as strings, with an annotation. */
    private static boolean isJsonLiteral(PropertyCursor property) {
        return switch (property.type()) {
            case BOOLEAN, INT32 -> true;
            case DOUBLE -> Double.isFinite(Double.longBitsToDouble(property.number()));
            default -> false;
        };
    }
}
