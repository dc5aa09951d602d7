package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The properties that {@code $select} asks for. */
public final class Selection {
    public static final Selection ALL = new Selection(null, null);

    private final @Nullable String text;
    private final @Nullable List<String> names;

    private Selection(@Nullable String text, @Nullable List<String> names) {
        this.text = text;
        this.names = names;
    }

    public static Selection parse(String text) {
        Set<String> names = new LinkedHashSet<>();
        for (String name : text.split(",", -1)) {
            names.add(name.strip());
        }
        names.remove("");
        String normalized = String.join(",", names);
        boolean everything = names.remove("*") || names.isEmpty();
        // The JavaScript SDK asks for the ETag by this name. It is sent whenever the metadata level has it.
        names.remove("odata.etag");
        if (names.size() > Limits.SELECTED_PROPERTIES_MAX || !names.stream().allMatch(Selection::isPropertyName)) {
            throw ServiceError.INVALID_INPUT.exception();
        }
        return new Selection(normalized, everything ? null : List.copyOf(names));
    }

    /** What to repeat in {@code odata.metadata}, or null if there was no {@code $select}. */
    @Nullable
    String text() {
        return text;
    }

    /** The names in the order asked for, or null for every property. */
    @Nullable
    List<String> names() {
        return names;
    }

    private static boolean isPropertyName(String name) {
        return name.length() <= Limits.PROPERTY_NAME_LENGTH_MAX && PropertyNames.isIdentifier(name);
    }
}
