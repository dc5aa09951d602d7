package io.tablerock.protocol.model;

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
