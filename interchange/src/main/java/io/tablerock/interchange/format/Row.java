package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyList;

/**
 * An entity that is within Azure's limits and has yet to be written.
 *
 * @param line where it starts in its file, from 1; or 0 if lines do not tell its source's rows apart
 */
public record Row(EntityKey key, PropertyList properties, long line) {
    /** A key as messages give it. */
    public static String nameOf(EntityKey key) {
        return "('" + key.partitionKey() + "', '" + key.rowKey() + "')";
    }

    /** Where the user finds this row. */
    public String place() {
        return (line > 0 ? "line " + line + ", key " : "key ") + nameOf(key);
    }
}
