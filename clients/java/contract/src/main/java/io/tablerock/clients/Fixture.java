package io.tablerock.clients;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The entities that every client writes and reads; clients/README.md describes the file. */
final class Fixture {
    private static final JsonNode ROOT = read();

    private Fixture() {}

    static List<String> writers() {
        return ROOT.path("clients").valueStream().map(JsonNode::asText).toList();
    }

    static String table(String writer) {
        return "Fixture" + writer;
    }

    static List<Entity> writtenBy(String writer) {
        return ROOT.path("entities")
                .valueStream()
                .filter(entity -> !entity.path("notWrittenBy").has(writer))
                .map(Fixture::entity)
                .toList();
    }

    static List<Entity> awkwardKeysWrittenBy(String writer) {
        return writtenBy(writer).stream()
                .filter(entity -> !entity.partitionKey().equals("types"))
                .toList();
    }

    private static JsonNode read() {
        try {
            // Maven runs tests in their module's folder.
            return new ObjectMapper().readTree(new File("../../fixture.json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Entity entity(JsonNode entity) {
        return new Entity(
                entity.path("partitionKey").asText(),
                entity.path("rowKey").asText(),
                entity.path("properties")
                        .propertyStream()
                        .collect(Collectors.toMap(Map.Entry::getKey, property -> value(property.getValue()))));
    }

    private static Object value(JsonNode typeAndText) {
        String text = typeAndText.path(1).asText();
        return switch (typeAndText.path(0).asText()) {
            case "String" -> text;
            case "Boolean" -> Boolean.valueOf(text);
            case "Int32" -> Integer.valueOf(text);
            case "Int64" -> Long.valueOf(text);
            case "Double" -> Double.valueOf(text);
            case "DateTime" -> Instant.parse(text);
            case "Guid" -> UUID.fromString(text);
            case "Binary" -> ByteBuffer.wrap(Base64.getDecoder().decode(text));
            default -> throw new IllegalArgumentException("Unknown type in " + typeAndText);
        };
    }
}
