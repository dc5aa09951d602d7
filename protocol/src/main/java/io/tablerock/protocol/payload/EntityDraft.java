package io.tablerock.protocol.payload;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.model.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a request body, gathered by name because JSON may give a value and its type in either order. */
public final class EntityDraft {
    /** Nulls are dropped and so do not count as properties, but a body cannot hold them without end. */
    private static final int MEMBERS_MAX = 4 * Limits.PROPERTIES_MAX;

    /** How the body spelled a value, which is its type unless one is declared. */
    enum Spelling {
        NULL,
        TEXT,
        BOOLEAN,
        WHOLE_NUMBER,
        FRACTION
    }

    private static final class Member {
        @Nullable
        Spelling spelling;

        String text = "";

        @Nullable
        EdmType declaredType;
    }

    private final Map<String, Member> members = new LinkedHashMap<>();

    void setValue(String name, Spelling spelling, String text) {
        Member member = member(name);
        if (member.spelling != null) {
            throw ServiceError.DUPLICATE_PROPERTIES.exception();
        }
        member.spelling = spelling;
        member.text = text;
    }

    void declareType(String name, String typeName) {
        Member member = member(name);
        if (member.declaredType != null) {
            throw ServiceError.DUPLICATE_PROPERTIES.exception();
        }
        member.declaredType = EdmType.named(typeName);
    }

    /** The key of an entity to insert. */
    public EntityKey key() {
        return EntityKey.checked(requiredText(PropertyNames.PARTITION_KEY), requiredText(PropertyNames.ROW_KEY));
    }

    public TableName tableName() {
        return TableName.of(requiredText(PropertyNames.TABLE_NAME));
    }

    /** The user's properties: everything but nulls, the keys and the Timestamp, which is the server's to set. */
    public PropertyList properties() {
        PropertyList.Builder properties = new PropertyList.Builder();
        members.forEach((name, member) -> {
            if (hasValue(member) && !isSystemProperty(name)) {
                properties.add(name, valueOf(member));
            }
        });
        return properties.build();
    }

    private Member member(String name) {
        if (members.size() > MEMBERS_MAX) {
            throw ServiceError.TOO_MANY_PROPERTIES.exception();
        }
        return members.computeIfAbsent(name, unused -> new Member());
    }

    private String requiredText(String name) {
        Member member = members.get(name);
        if (member == null || !hasValue(member)) {
            throw ServiceError.PROPERTIES_NEED_VALUE.exception();
        }
        if (member.spelling != Spelling.TEXT
                || requireNonNullElse(member.declaredType, EdmType.STRING) != EdmType.STRING) {
            throw ServiceError.INVALID_PAYLOAD.exception();
        }
        return member.text;
    }

    private static boolean hasValue(Member member) {
        return member.spelling != null && member.spelling != Spelling.NULL;
    }

    private static boolean isSystemProperty(String name) {
        return name.equals(PropertyNames.PARTITION_KEY)
                || name.equals(PropertyNames.ROW_KEY)
                || name.equals(PropertyNames.TIMESTAMP);
    }

    private static Value valueOf(Member member) {
        Value value = member.declaredType == null ? inferred(member) : declared(member, member.declaredType);
        if (value == null) {
            throw ServiceError.INVALID_PAYLOAD.exception();
        }
        return value;
    }

    private static @Nullable Value inferred(Member member) {
        if (member.spelling == Spelling.WHOLE_NUMBER) {
            // Beyond Int32, Azure takes a whole number for a Double and never for an Int64.
            Value whole = Value.parse(EdmType.INT64, member.text);
            if (whole != null && whole.number() == (int) whole.number()) {
                return Value.of((int) whole.number());
            }
        }
        EdmType type = member.spelling == Spelling.TEXT
                ? EdmType.STRING
                : member.spelling == Spelling.BOOLEAN ? EdmType.BOOLEAN : EdmType.DOUBLE;
        return Value.parse(type, member.text);
    }

    private static @Nullable Value declared(Member member, EdmType type) {
        // Any type may come as text, but 1234 and true are not Strings, nor base64 however much they look it.
        return member.spelling != Spelling.TEXT && type.isBytes() ? null : Value.parse(type, member.text);
    }
}
