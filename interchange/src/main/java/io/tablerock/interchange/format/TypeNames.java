package io.tablerock.interchange.format;

import static java.util.Objects.requireNonNull;

import io.tablerock.protocol.model.EdmType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Types as people and Storage Explorer name them: {@code Int32}. */
public final class TypeNames {
    private static final String PREFIX = "Edm.";
    private static final Map<EdmType, String> NAMES = new EnumMap<>(EdmType.class);
    private static final Map<String, EdmType> TYPES = new HashMap<>();

    static {
        for (EdmType type : EdmType.values()) {
            NAMES.put(type, type.wireName().substring(PREFIX.length()));
            for (String name : List.of(type.wireName(), of(type))) {
                TYPES.put(name, type);
                TYPES.put(name.toLowerCase(Locale.ROOT), type);
            }
        }
    }

    private TypeNames() {}

    public static String of(EdmType type) {
        return requireNonNull(NAMES.get(type));
    }

    /** Takes any case, with or without {@code Edm.} before it. Throws {@link BadInputException} for no such type. */
    public static EdmType parse(String name) {
        EdmType exact = TYPES.get(name);
        EdmType type = exact != null ? exact : TYPES.get(name.strip().toLowerCase(Locale.ROOT));
        if (type == null) {
            throw new BadInputException(BadInputException.quote(name) + " is not a type; the types are "
                    + String.join(", ", NAMES.values()));
        }
        return type;
    }
}
