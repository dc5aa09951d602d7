package io.tablerock.protocol.model;

/** The identity of an entity within its table, ordered as Azure orders rows. */
public record EntityKey(String partitionKey, String rowKey) implements Comparable<EntityKey> {
    /** A key that may be stored. Keys from outside come through here: the storage format relies on these rules. */
    public static EntityKey checked(String partitionKey, String rowKey) {
        check(PropertyNames.PARTITION_KEY, partitionKey);
        check(PropertyNames.ROW_KEY, rowKey);
        return new EntityKey(partitionKey, rowKey);
    }

    public static boolean isLegal(String key) {
        for (int i = 0; i < key.length(); i += Character.charCount(key.codePointAt(i))) {
            int c = key.codePointAt(i);
            // Half of a surrogate pair cannot be written in a URL, so its entity could never be read or deleted.
            if (Character.getType(c) == Character.SURROGATE
                    || Character.isISOControl(c)
                    || c == '/'
                    || c == '\\'
                    || c == '#'
                    || c == '?') {
                return false;
            }
        }
        return true;
    }

    @Override
    public int compareTo(EntityKey other) {
        int byPartition = partitionKey.compareTo(other.partitionKey);
        return byPartition != 0 ? byPartition : rowKey.compareTo(other.rowKey);
    }

    private static void check(String name, String key) {
        if (key.length() > Limits.KEY_LENGTH_MAX) {
            throw ServiceError.PROPERTY_VALUE_TOO_LARGE.exception();
        }
        if (!isLegal(key)) {
            throw ServiceException.outOfRange(name, key);
        }
    }
}
