package io.tablerock.clients.legacy;

import com.microsoft.azure.storage.table.DynamicTableEntity;
import com.microsoft.azure.storage.table.EntityProperty;
import com.microsoft.azure.storage.table.TableOperation;
import io.tablerock.clients.Entity;
import io.tablerock.clients.Write;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Converts entities and writes to and from the types of azure-storage. */
final class LegacyEntities {
    private LegacyEntities() {}

    static TableOperation toOperation(Write write) {
        var entity = new DynamicTableEntity(
                write.entity().partitionKey(), write.entity().rowKey());
        write.entity()
                .properties()
                .forEach((name, value) -> entity.getProperties().put(name, toProperty(value)));
        entity.setEtag(write.etag());
        return switch (write.verb()) {
            case INSERT -> TableOperation.insert(entity);
            case REPLACE -> TableOperation.replace(entity);
            case MERGE -> TableOperation.merge(entity);
            case UPSERT_REPLACE -> TableOperation.insertOrReplace(entity);
            case UPSERT_MERGE -> TableOperation.insertOrMerge(entity);
            case DELETE -> TableOperation.delete(entity);
        };
    }

    static Entity fromSdk(DynamicTableEntity entity) {
        Map<String, Object> properties = new HashMap<>();
        entity.getProperties().forEach((name, property) -> properties.put(name, toValue(property)));
        return new Entity(entity.getPartitionKey(), entity.getRowKey(), properties);
    }

    @SuppressWarnings("ByteBufferBackingArray") // An entity's buffer wraps a whole array.
    private static EntityProperty toProperty(Object value) {
        if (value instanceof Boolean flag) {
            return new EntityProperty(flag);
        } else if (value instanceof Integer number) {
            return new EntityProperty(number);
        } else if (value instanceof Long number) {
            return new EntityProperty(number);
        } else if (value instanceof Double number) {
            return new EntityProperty(number);
        } else if (value instanceof Instant instant) {
            return new EntityProperty(Date.from(instant));
        } else if (value instanceof UUID id) {
            return new EntityProperty(id);
        } else if (value instanceof ByteBuffer bytes) {
            return new EntityProperty(bytes.array());
        }
        return new EntityProperty((String) value);
    }

    private static Object toValue(EntityProperty property) {
        return switch (property.getEdmType()) {
            case STRING -> property.getValueAsString();
            case BOOLEAN -> property.getValueAsBoolean();
            case INT32 -> property.getValueAsInteger();
            case INT64 -> property.getValueAsLong();
            case DOUBLE -> property.getValueAsDouble();
            case DATE_TIME -> property.getValueAsDate().toInstant();
            case GUID -> property.getValueAsUUID();
            case BINARY -> ByteBuffer.wrap(property.getValueAsByteArray());
            default -> throw new AssertionError("Not a type of the table service: " + property.getEdmType());
        };
    }
}
