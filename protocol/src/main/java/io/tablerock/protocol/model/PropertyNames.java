package io.tablerock.protocol.model;

/** The names that the service gives a meaning, and the rule for all others: they are C# identifiers. */
public final class PropertyNames {
    public static final String PARTITION_KEY = "PartitionKey";
    public static final String ROW_KEY = "RowKey";
    public static final String TIMESTAMP = "Timestamp";
    public static final String TABLE_NAME = "TableName";

    private PropertyNames() {}

    /** Whether every entity has this property, apart from its {@link PropertyList}. */
    public static boolean isSystem(String name) {
        return name.equals(PARTITION_KEY) || name.equals(ROW_KEY) || name.equals(TIMESTAMP);
    }

    public static boolean isIdentifier(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!(i == 0 ? isStart(name.charAt(i)) : isPart(name.charAt(i)))) {
                return false;
            }
        }
        return !name.isEmpty();
    }

    public static boolean isStart(char c) {
        return c < 0x80
                ? c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')
                : Character.isLetter(c) || Character.getType(c) == Character.LETTER_NUMBER;
    }

    public static boolean isPart(char c) {
        return isStart(c)
                || switch (Character.getType(c)) {
                    case Character.DECIMAL_DIGIT_NUMBER,
                            Character.CONNECTOR_PUNCTUATION,
                            Character.NON_SPACING_MARK,
                            Character.COMBINING_SPACING_MARK,
                            Character.FORMAT -> true;
                    default -> false;
                };
    }

    static void check(String name) {
        if (name.length() > Limits.PROPERTY_NAME_LENGTH_MAX) {
            throw ServiceError.PROPERTY_NAME_TOO_LONG.exception();
        }
        if (!isIdentifier(name)) {
            throw ServiceError.PROPERTY_NAME_INVALID.exception();
        }
    }
}
