package io.tablerock.protocol.model;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The user properties of an entity, packed into one immutable array. These same bytes are stored, tested by filters and
 * written out as JSON, so a change to the grammar is a change to the storage format.
 *
 * <pre>
 * list     = property*
 * property = length:varint name:SortableText tag:byte value
 * value    = length:varint bytes    String (SortableText) and Binary
 *          | bytes                  the other types, in their fixed widths, big-endian
 * </pre>
 */
public final class PropertyList {
    public static final PropertyList EMPTY = new PropertyList(new byte[0]);

    private final byte[] bytes;

    /** Takes ownership of {@code bytes}, which must follow the grammar. */
    public PropertyList(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The packed form. Do not modify. */
    public byte[] bytes() {
        return bytes;
    }

    public PropertyCursor cursor() {
        return new PropertyCursor().reset(bytes, bytes.length);
    }

    /** These properties, and those of {@code older} that they do not replace, in name order as Azure leaves them. */
    public PropertyList mergedOver(PropertyList older) {
        List<PropertyCursor> properties = new ArrayList<>();
        for (PropertyList list : List.of(this, older)) {
            for (PropertyCursor cursor = list.cursor(); cursor.next(); ) {
                properties.add(cursor.copy());
            }
        }
        // The sort is stable, so of two with one name the newer comes first.
        properties.sort(PropertyCursor::compareNames);
        ByteWriter merged = new ByteWriter(bytes.length + older.bytes.length);
        for (int i = 0; i < properties.size(); i++) {
            if (i == 0 || properties.get(i).compareNames(properties.get(i - 1)) != 0) {
                properties.get(i).copyTo(merged);
            }
        }
        return new PropertyList(merged.toArray());
    }

    /** Throws unless an entity of this key and these properties is within Azure's count and size. */
    public void checkLimits(EntityKey key) {
        int count = 0;
        // Microsoft's published formula for the size of an entity.
        long size = 4 + 2L * (key.partitionKey().length() + key.rowKey().length());
        for (PropertyCursor property = cursor(); property.next(); count++) {
            size += 8 + 2L * SortableText.length(bytes, property.nameStart(), property.nameEnd());
            size += switch (property.type()) {
                case STRING -> 4 + 2L * SortableText.length(bytes, property.valueStart(), property.valueEnd());
                case BINARY -> 4L + property.valueEnd() - property.valueStart();
                default -> property.type().width();
            };
        }
        if (count > Limits.PROPERTIES_MAX) {
            throw ServiceError.TOO_MANY_PROPERTIES.exception();
        }
        if (size > Limits.ENTITY_BYTES_MAX) {
            throw ServiceError.ENTITY_TOO_LARGE.exception();
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PropertyList that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Packs properties in the order given, refusing those that Azure would. The caller keeps names distinct. */
    public static final class Builder {
        private final ByteWriter out = new ByteWriter(256);

        public Builder add(String name, Value value) {
            PropertyNames.check(name);
            check(name, value);
            byte[] encodedName = SortableText.encode(name);
            EdmType type = value.type();
            out.varint(encodedName.length).put(encodedName).put(type.tag());
            if (type.width() == 0) {
                out.varint(value.bytes().length);
            }
            if (type.isBytes()) {
                out.put(value.bytes());
            } else {
                out.bigEndian(value.number(), type.width());
            }
            return this;
        }

        public PropertyList build() {
            return new PropertyList(out.toArray());
        }

        private static void check(String name, Value value) {
            byte[] bytes = value.bytes();
            boolean tooLarge = value.type() == EdmType.STRING
                    ? bytes.length > Limits.STRING_LENGTH_MAX
                            && SortableText.length(bytes, 0, bytes.length) > Limits.STRING_LENGTH_MAX
                    : bytes.length > Limits.BINARY_BYTES_MAX;
            if (tooLarge) {
                throw ServiceError.PROPERTY_VALUE_TOO_LARGE.exception();
            }
            if (value.type() == EdmType.DATE_TIME && !Ticks.isStorable(value.number())) {
                DateTimeFormatter dotNetForm = DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT);
                throw ServiceException.outOfRange(
                        name, dotNetForm.format(Ticks.toInstant(value.number()).atOffset(ZoneOffset.UTC)));
            }
        }
    }
}
