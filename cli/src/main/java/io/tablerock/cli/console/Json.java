package io.tablerock.cli.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON documents other than entities. */
public final class Json {
    /** Apart, because making it takes a good part of a small command's time. */
    private static final class Mapper {
        static final ObjectMapper INSTANCE =
                JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    }

    private Json() {}

    /** One line of ASCII for a map, list, record or tree. */
    public static String write(Object value) {
        try {
            return Mapper.INSTANCE.writeValueAsString(value);
        } catch (JsonProcessingException unfit) {
            throw new IllegalStateException(unfit);
        }
    }

    public static <T> T convert(JsonNode tree, Class<T> type) {
        return Mapper.INSTANCE.convertValue(tree, type);
    }

    /** An object whose members keep their order, of names and values in turn. */
    public static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return members;
    }

    /** A missing node if {@code text} is empty or not JSON. */
    public static JsonNode read(byte[] text) {
        try {
            return Mapper.INSTANCE.readTree(text);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
