package io.tablerock.protocol.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tablerock.protocol.http.Body;
import io.tablerock.protocol.model.Limits;
import io.tablerock.protocol.model.ServiceError;
import java.io.IOException;

/** Reads the flat JSON object of an entity or a table. */
final class JsonReader {
    private static final String TYPE_SUFFIX = "@odata.type";

    /** Names are cached across requests, so theirs is the one bound set tighter than the body's. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(4 * Limits.PROPERTY_NAME_LENGTH_MAX)
                    .maxNumberLength(Limits.BODY_BYTES_MAX)
                    .build())
            .build();

    private JsonReader() {}

    static EntityDraft read(Body body) {
        try (JsonParser parser = JSON.createParser(body.array(), body.offset(), body.length())) {
            require(parser.nextToken() == JsonToken.START_OBJECT);
            EntityDraft draft = new EntityDraft();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                EntityDraft.Spelling spelling = spellingOf(parser.nextToken());
                if (name.endsWith(TYPE_SUFFIX)) {
                    if (spelling != EntityDraft.Spelling.NULL) {
                        draft.declareType(name.substring(0, name.length() - TYPE_SUFFIX.length()), parser.getText());
                    }
                } else if (!name.startsWith("odata.")) { // SDKs send these back when they save what they read.
                    draft.setValue(name, spelling, parser.getText());
                }
            }
            require(parser.nextToken() == null);
            return draft;
        } catch (StreamConstraintsException nameTooLong) {
            throw ServiceError.PROPERTY_NAME_TOO_LONG.exception();
        } catch (IOException malformed) {
            throw ServiceError.INVALID_PAYLOAD.exception();
        }
    }

    private static EntityDraft.Spelling spellingOf(JsonToken token) {
        return switch (token) {
            case VALUE_NULL -> EntityDraft.Spelling.NULL;
            case VALUE_STRING -> EntityDraft.Spelling.TEXT;
            case VALUE_TRUE, VALUE_FALSE -> EntityDraft.Spelling.BOOLEAN;
            case VALUE_NUMBER_INT -> EntityDraft.Spelling.WHOLE_NUMBER;
            case VALUE_NUMBER_FLOAT -> EntityDraft.Spelling.FRACTION;
            default -> throw ServiceError.INVALID_PAYLOAD.exception();
        };
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw ServiceError.INVALID_PAYLOAD.exception();
        }
    }
}
