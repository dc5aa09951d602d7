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

    private static final EdmType[] BY_TAG = new EdmType[9];

    static {
        for (EdmType type : values()) {
            BY_TAG[type.tag] = type;
        }
    }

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
        for (int tag = 1; tag < BY_TAG.length; tag++) {
            if (BY_TAG[tag].wireName.equals(wireName)) {
                return BY_TAG[tag];
            }
        }
        throw ServiceError.INVALID_PAYLOAD.exception();
    }

    static EdmType ofTag(int tag) {
        return BY_TAG[tag];
    }

    public String wireName() {
        return wireName;
    }

    /** Whether values are byte strings that order bytewise, rather than numbers. */
    public boolean isBytes() {
        return this == STRING || this == BINARY || this == GUID;
    }

    /** The byte that stands for this type on disk. */
    int tag() {
        return tag;
    }

    /** The bytes that every value of this type takes, or 0 if values carry their own length. */
    int width() {
        return width;
    }
}
