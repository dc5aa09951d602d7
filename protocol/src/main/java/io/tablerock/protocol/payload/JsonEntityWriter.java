package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.ByteWriter;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.Ticks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the members of entities, each with a comma after it, straight from their stored bytes.
 *
 * <p>Neighbouring rows mostly have the same partition and property names, and often the same Timestamp. So the text
 * for each of those is kept, and copied in one go for as long as it still applies.
 */
final class JsonEntityWriter implements Projection.Members {
    private final ByteWriter out;
    private final JsonFormat level;
    private final EntitySet set;
    private final Projection projection;

    /** The label of the property at each position in the last row, and the position in this one. */
    private final List<Label> labels = new ArrayList<>();

    private int position;

    private @Nullable String partitionKey;
    private final ByteWriter partitionKeyMember = new ByteWriter(64);

    private long timestamp = -1;
    private final ByteWriter etagMember = new ByteWriter(72);
    private final ByteWriter timestampMember = new ByteWriter(88);

    JsonEntityWriter(ByteWriter out, JsonFormat level, EntitySet set, Selection selection) {
        this.out = out;
        this.level = level;
        this.set = set;
        this.projection = new Projection(selection);
    }

    void write(Entity entity) {
        if (entity.timestamp() != timestamp) {
            spellTimestamp(entity.timestamp());
        }
        if (level == JsonFormat.FULL_METADATA) {
            writeFullMetadata(entity.key());
        } else if (level == JsonFormat.MINIMAL_METADATA) {
            out.put(etagMember);
        }
        position = 0;
        projection.walk(entity, this);
    }

    @Override
    public void partitionKey(String key) {
        if (!key.equals(partitionKey)) {
            partitionKey = key;
            JsonText.write(partitionKeyMember.truncate(0).latin1("\"PartitionKey\":\""), key)
                    .put('"', ',');
        }
        out.put(partitionKeyMember);
    }

    @Override
    public void rowKey(String key) {
        JsonText.write(out.latin1("\"RowKey\":\""), key).put('"', ',');
    }

    @Override
    public void timestamp(long ticks) {
        out.put(timestampMember);
    }

    @Override
    public void property(PropertyCursor property) {
        boolean quoted = !ValueText.isJsonLiteral(property);
        out.put(labelOf(property, quoted).text);
        if (property.type() == EdmType.STRING) {
            JsonText.write(out, property.array(), property.valueStart(), property.valueEnd());
        } else {
            ValueText.write(out, property);
        }
        if (quoted) {
            out.put('"', ',');
        } else {
            out.put(',');
        }
    }

    @Override
    public void missing(String name) {
        JsonText.write(out.put('"'), name).latin1("\":null,");
    }

    private void writeFullMetadata(EntityKey key) {
        out.latin1("\"odata.type\":\"")
                .latin1(set.typeName())
                .latin1("\",\"odata.id\":\"")
                .latin1(set.baseUrl())
                .put('/');
        int linkStart = out.length();
        set.writeLink(out, key);
        int linkEnd = out.length();
        out.put('"', ',').put(etagMember).latin1("\"odata.editLink\":\"");
        out.put(out.array(), linkStart, linkEnd).put('"', ',');
    }

    private void spellTimestamp(long ticks) {
        timestamp = ticks;
        timestampMember
                .truncate(0)
                .latin1(
                        level == JsonFormat.FULL_METADATA
                                ? "\"Timestamp@odata.type\":\"Edm.DateTime\",\"Timestamp\":\""
                                : "\"Timestamp\":\"");
        Ticks.write(timestampMember, ticks);
        timestampMember.put('"', ',');
        ETags.writeJson(etagMember.truncate(0).latin1("\"odata.etag\":"), ticks);
        etagMember.put(',');
    }

    private Label labelOf(PropertyCursor property, boolean quoted) {
        if (position == labels.size()) {
            labels.add(new Label());
        }
        Label label = labels.get(position++);
        if (!label.suits(property, quoted)) {
            label.spell(
                    property, quoted, quoted && property.type() != EdmType.STRING && level != JsonFormat.NO_METADATA);
        }
        return label;
    }

    /** All that comes before a property's value: its annotation if any, its name, and an opening quote if any. */
    private static final class Label {
        final ByteWriter text = new ByteWriter(48);
        private byte[] source = PropertyList.EMPTY.bytes();
        private int nameStart;
        private int nameEnd;
        private @Nullable EdmType type;
        private boolean quoted;

        boolean suits(PropertyCursor property, boolean isQuoted) {
            return type == property.type()
                    && quoted == isQuoted
                    && Arrays.equals(
                            source, nameStart, nameEnd, property.array(), property.nameStart(), property.nameEnd());
        }

        void spell(PropertyCursor property, boolean isQuoted, boolean annotated) {
            source = property.array();
            nameStart = property.nameStart();
            nameEnd = property.nameEnd();
            type = property.type();
            quoted = isQuoted;
            text.truncate(0);
            if (annotated) {
                openName().latin1("@odata.type\":\"").latin1(type.wireName()).put('"', ',');
            }
            openName().latin1(quoted ? "\":\"" : "\":");
        }

        private ByteWriter openName() {
            return JsonText.write(text.put('"'), source, nameStart, nameEnd);
        }
    }
}
