package io.tablerock.protocol.model;

import java.util.stream.Stream;

/** The eight types of a property. */
public enum EdmType {
    STRING("Edm.String", 1, 0),
    BINARY("Edm.Binary", 2, 0),
    BOOLEAN("Edm.Boolean", 3, 1),
    INT32("Edm.Int32", 4, 4),
    INT64("Edm.Int64", 5, 8),
    DOUBLE("Edm.Double", 6, 8),
    DATE_TIME("Edm.DateTime", 7, 8),
    GUID("Edm.Guid", 8, 16);

    /** In the order of their tags, which count from 1. */
    private static final EdmType[] ALL = values();

    /** Each type's width, in the byte of this number that its tag counts to from 1. A shift is quicker than a load. */
    private static final long WIDTHS = Stream.of(ALL)
            .mapToLong(type -> (long) type.width << (8 * (type.tag - 1)))
            .sum();

    private final String wireName;
    private final int tag;
    private final int width;

    EdmType(String wireName, int tag, int width) {
        this.wireName = wireName;
        this.tag = tag;
        this.width = width;
    }

    /** The type called {@code wireName}, or a 400 if there is none. */
    public static EdmType named(String wireName) {
        for (EdmType type : ALL) {
            if (type.wireName.equals(wireName)) {
                return type;
            }
        }
        throw ServiceError.INVALID_PAYLOAD.exception();
    }

    static EdmType ofTag(int tag) {
        return ALL[tag - 1];
    }

    static int widthOfTag(int tag) {
        return (int) (WIDTHS >>> (8 * (tag - 1))) & 0xff;
    }

    public String wireName() {
        return wireName;
    }

    /** Whether values are byte strings that order bytewise, rather than numbers. */
    public boolean isBytes() {
        return this == STRING || this == BINARY || this == GUID;
    }

    /** The byte that stands for this type on disk. */
    public int tag() {
        return tag;
    }

    /** The bytes that every value of this type takes, or 0 if values carry their own length. */
    int width() {
        return width;
    }
}
