package io.tablerock.server.admin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.tablerock.protocol.http.Response;
import io.tablerock.protocol.model.ByteWriter;

/** Answers with records and maps as JSON. */
final class JsonResponse {
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private JsonResponse() {}

    static Response of(Object value) {
        try {
            byte[] text = JSON.writeValueAsBytes(value);
            return new Response(200).body("application/json", new ByteWriter(text.length).put(text));
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
