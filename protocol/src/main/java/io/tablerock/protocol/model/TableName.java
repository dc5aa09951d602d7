package io.tablerock.protocol.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A legal table name. It keeps the case it was written in, and equals the same name in any case. */
public final class TableName {
    private final String text;
    private final String folded;

    private TableName(String text) {
        this.text = text;
        this.folded = text.toLowerCase(Locale.ROOT);
    }

    /** Throws Azure's 400 if {@code text} cannot name a table. */
    public static TableName of(String text) {
        ServiceError fault = faultOf(text);
        if (fault != null) {
            throw fault.exception();
        }
        return new TableName(text);
    }

    public static boolean isLegal(String text) {
        return faultOf(text) == null;
    }

    /** The name in lower case, by which tables are found and ordered. */
    public String folded() {
        return folded;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName that && folded.equals(that.folded);
    }

    @Override
    public int hashCode() {
        return folded.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    private static @Nullable ServiceError faultOf(String text) {
        if (text.length() < Limits.TABLE_NAME_LENGTH_MIN || text.length() > Limits.TABLE_NAME_LENGTH_MAX) {
            return ServiceError.RESOURCE_NAME_LENGTH;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (i > 0 && c >= '0' && c <= '9'))) {
                return ServiceError.INVALID_RESOURCE_NAME;
            }
        }
        return text.equalsIgnoreCase("Tables") ? ServiceError.INVALID_INPUT : null;
    }
}
