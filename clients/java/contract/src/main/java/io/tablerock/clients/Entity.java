package io.tablerock.clients;

import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Each value is a String, Boolean, Integer, Long, Double, Instant, UUID or ByteBuffer, so that equals compares it. */
public record Entity(String partitionKey, String rowKey, Map<String, Object> properties) {
    public Entity mapValues(UnaryOperator<Object> mapper) {
        return new Entity(
                partitionKey,
                rowKey,
                properties.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, property -> mapper.apply(property.getValue()))));
    }
}
