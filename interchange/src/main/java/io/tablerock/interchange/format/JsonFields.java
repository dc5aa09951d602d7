package io.tablerock.interchange.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the flat JSON object of an entity, as OData writes it, into fields. */
final class JsonFields {
    static final String TYPE_SUFFIX = "@odata.type";
    static final String METADATA_PREFIX = "odata.";

    /** Nulls do not count as properties, but a row cannot hold them without end. */
    private static final int MEMBERS_MAX = 20_000;

    private static final Notation NUMBERS = new Notation(DecimalMark.POINT, null);

    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.ENTITY_BYTES_MAX)
                    .build())
            .build();

    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, EdmType> declaredTypes = new HashMap<>();
    private int members;
    private long characters;

    /** Reads the object that {@code parser} has just entered. */
    static Map<String, Field> read(JsonParser parser) throws IOException {
        JsonFields object = new JsonFields();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            object.add(name, parser);
        }
        return object.finish();
    }

    /** The same fault, without Jackson's advice to programmers. */
    static BadInputException explain(JsonProcessingException malformed) {
        if (malformed instanceof JsonEOFException) {
            return new BadInputException("the JSON ends too early");
        }
        return new BadInputException("not valid JSON: "
                + malformed
                        .getOriginalMessage()
                        .replaceFirst(
                                "(?s)(, from `| \\((for|start marker|not recognized) |: (enable|(was expecting|expected a valid value) \\(JSON)).*",
                                ""));
    }

    /** The name of the property whose value or type a member holds. */
    static String propertyOf(String member) {
        return member.endsWith(TYPE_SUFFIX) ? member.substring(0, member.length() - TYPE_SUFFIX.length()) : member;
    }

    boolean isEmpty() {
        return fields.isEmpty();
    }

    /** Takes the member whose value {@code parser} is at. */
    void add(String name, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            throw new BadInputException("a property cannot hold an object or an array; write it as a string").at(name);
        }
        if (++members > MEMBERS_MAX || characters > Limits.BODY_BYTES_MAX) {
            throw new BadInputException("the row is larger than an entity can be");
        }
        if (token == JsonToken.VALUE_NULL || name.startsWith(METADATA_PREFIX)) {
            return;
        }
        String text = parser.getText();
        characters += name.length() + text.length();
        Object earlier = name.endsWith(TYPE_SUFFIX)
                ? declaredTypes.put(propertyOf(name), TypeNames.parse(text))
                : fields.put(
                        name, new Field(impliedType(parser), text, token.isNumeric() ? NUMBERS : Notation.UNSTATED));
        if (earlier != null) {
            throw new BadInputException(BadInputException.quote(name) + " is given twice");
        }
    }

    Map<String, Field> finish() {
        declaredTypes.forEach((name, type) ->
                fields.computeIfPresent(name, (unused, field) -> new Field(type, field.text(), field.notation())));
        return fields;
    }

    /** The service would round a large whole number to a Double. In a file it is an Int64, and loses no digit. */
    static EdmType impliedType(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> EdmType.BOOLEAN;
            case VALUE_NUMBER_FLOAT -> EdmType.DOUBLE;
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.INT ? EdmType.INT32 : EdmType.INT64;
            default -> EdmType.STRING;
        };
    }
}
