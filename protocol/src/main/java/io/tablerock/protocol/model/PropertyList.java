package io.tablerock.protocol.model;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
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

    /** Takes bytes from outside. Throws a 400 unless a {@link Builder} could have made them from a client's entity. */
    public static PropertyList checked(byte[] bytes) {
        Builder rebuilt = new Builder();
        Set<String> names = new HashSet<>();
        try {
            for (PropertyCursor property = new PropertyList(bytes).cursor(); property.next(); ) {
                Objects.checkFromToIndex(property.nameStart(), property.nameEnd(), bytes.length);
                Objects.checkFromToIndex(property.valueStart(), property.valueEnd(), bytes.length);
                String name = property.name();
                if (PropertyNames.isSystem(name) || !names.add(name)) {
                    throw ServiceError.DUPLICATE_PROPERTIES.exception();
                }
                rebuilt.add(name, property.value());
            }
        } catch (IndexOutOfBoundsException malformed) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        PropertyList list = rebuilt.build();
        if (!Arrays.equals(list.bytes, bytes)) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        return list;
    }

    /** The packed form. Do not modify. */
    public byte[] bytes() {
        return bytes;
    }

    public PropertyCursor cursor() {
        return new PropertyCursor().reset(bytes, bytes.length);
    }

    public @Nullable Value get(String name) {
        PropertyCursor property = cursor();
        return property.find(SortableText.encode(name)) ? property.value() : null;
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
        for (PropertyCursor property = cursor(); property.next(); ) {
            count++;
        }
        if (count > Limits.PROPERTIES_MAX) {
            throw ServiceError.TOO_MANY_PROPERTIES.exception();
        }
        // Azure counts at most five times the packed size, so most entities need no measuring.
        if (bytes.length > Limits.ENTITY_BYTES_MAX / 8 && entityBytes(key) > Limits.ENTITY_BYTES_MAX) {
            throw ServiceError.ENTITY_TOO_LARGE.exception();
        }
    }

    /** The size of an entity of this key and these properties, by Microsoft's published formula. */
    public long entityBytes(EntityKey key) {
        long size = 4 + 2L * (key.partitionKey().length() + key.rowKey().length());
        for (PropertyCursor property = cursor(); property.next(); ) {
            size += 8 + 2L * SortableText.length(bytes, property.nameStart(), property.nameEnd());
            size += switch (property.type()) {
                case STRING -> 4 + 2L * SortableText.length(bytes, property.valueStart(), property.valueEnd());
                case BINARY -> 4L + property.valueEnd() - property.valueStart();
                default -> property.type().width();
            };
        }
        return size;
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
