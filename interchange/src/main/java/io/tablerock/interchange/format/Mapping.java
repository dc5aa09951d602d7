package io.tablerock.interchange.format;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the columns or members of a file become an entity. All names are as the file has them.
 *
 * @param partition the PartitionKey of every row, or null to take it from {@code partitionKeyColumn}
 * @param renames new names; an empty one leaves its column out
 * @param types types that outrank what the file states or implies
 */
public record Mapping(
        String partitionKeyColumn,
        String rowKeyColumn,
        @Nullable String partition,
        Map<String, String> renames,
        Map<String, EdmType> types) {
    public static final Mapping DEFAULT =
            new Mapping(PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY, null, Map.of(), Map.of());

    /** {@code wanted} if it is among {@code names}, or else one that differs only in case or spacing, or null. */
    static @Nullable String find(String wanted, Collection<String> names) {
        if (names.contains(wanted)) {
            return wanted;
        }
        String folded = fold(wanted);
        return names.stream()
                .filter(name -> fold(name).equalsIgnoreCase(folded))
                .findFirst()
                .orElse(null);
    }

    /** The columns that a file must have. */
    List<String> keyColumns() {
        return partition == null ? List.of(partitionKeyColumn, rowKeyColumn) : List.of(rowKeyColumn);
    }

    private static String fold(String name) {
        return name.replace(" ", "").replace("_", "").replace("-", "");
    }
}
