package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes rows of fields, and refuses what the service would, in words that name the field. */
final class RowMaker {
    private static final Set<String> SYSTEM_NAMES =
            Set.of(PropertyNames.PARTITION_KEY, PropertyNames.ROW_KEY, PropertyNames.TIMESTAMP);

    private final Mapping mapping;
    private final Set<String> notes = new LinkedHashSet<>();
    /** Whether the file was made for something else, so that a column with a system name holds the user's data. */
    private final boolean rekeyed;

    RowMaker(Mapping mapping) {
        this.mapping = mapping;
        rekeyed = !mapping.keyColumns().equals(Mapping.DEFAULT.keyColumns());
    }

    Row make(Map<String, Field> fields, long line) {
        String partitionKey = mapping.partition() != null
                ? checkedKey(PropertyNames.PARTITION_KEY, mapping.partition())
                : takeKey(fields, mapping.partitionKeyColumn(), PropertyNames.PARTITION_KEY);
        EntityKey key = new EntityKey(partitionKey, takeKey(fields, mapping.rowKeyColumn(), PropertyNames.ROW_KEY));
        PropertyList properties = properties(fields);
        try {
            properties.checkLimits(key);
        } catch (ServiceException tooLarge) {
            throw new BadInputException(tooLarge.failure().message());
        }
        return new Row(key, properties, line);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    private PropertyList properties(Map<String, Field> fields) {
        PropertyList.Builder properties = new PropertyList.Builder();
        Set<String> names = new HashSet<>();
        fields.forEach((column, field) -> {
            String name = mapping.renames().getOrDefault(column, column);
            if (SYSTEM_NAMES.contains(name)) {
                if (!name.equals(column) && !mapping.keyColumns().contains(column)) {
                    throw new BadInputException("--rename cannot call a column " + name
                            + "; --partition-key and --row-key choose the keys, and the service sets the Timestamp");
                }
                if (rekeyed && !mapping.keyColumns().contains(column)) {
                    notes.add("Left out " + column + ", whose name the service keeps for itself; --rename keeps it.");
                }
            } else if (!name.isEmpty() || column.isEmpty()) {
                if (!mapping.renames().isEmpty() && !names.add(name)) {
                    throw new BadInputException("two columns would both be called " + name);
                }
                add(properties, name, mapping.types().getOrDefault(column, field.type()), field);
            }
        });
        return properties.build();
    }

    private static void add(PropertyList.Builder properties, String name, EdmType type, Field field) {
        try {
            properties.add(name, field.notation().read(type, field.text()));
        } catch (BadInputException malformed) {
            throw malformed.at(name);
        } catch (ServiceException refused) {
            throw switch (refused.failure().error()) {
                case PROPERTY_NAME_INVALID, PROPERTY_NAME_TOO_LONG ->
                    new BadInputException(
                            BadInputException.quote(name)
                                    + " cannot name a property, which takes up to 255 letters, digits and underscores and starts with no digit; see --rename");
                case OUT_OF_RANGE_INPUT ->
                    new BadInputException(BadInputException.quote(field.text()) + " is not in the years 1601 to 9999")
                            .at(name);
                default -> new BadInputException(refused.failure().message()).at(name);
            };
        }
    }

    /** A column that only spells the key's own name differently is used up. Any other also stays as a property. */
    private String takeKey(Map<String, Field> fields, String wanted, String keyName) {
        String column = Mapping.find(wanted, fields.keySet());
        if (column == null) {
            throw new BadInputException("there is no " + wanted);
        }
        String key = requireNonNull(fields.get(column)).text();
        if (wanted.equals(keyName)
                && !column.equals(keyName)
                && !mapping.renames().containsKey(column)) {
            fields.remove(column);
        }
        return checkedKey(keyName, key);
    }

    private static String checkedKey(String keyName, String key) {
        if (key.length() > Limits.KEY_LENGTH_MAX) {
            throw new BadInputException("the " + keyName + " is longer than " + Limits.KEY_LENGTH_MAX + " characters");
        }
        if (!EntityKey.isLegal(key)) {
            throw new BadInputException("the " + keyName + " " + BadInputException.quote(key)
                    + " has a character that keys cannot hold: / \\ # ? or a control character");
        }
        return key;
    }
}
