package io.tablerock.protocol.payload;

import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.SortableText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the selected members of entities in the order of the response, for any format. Not thread-safe. */
final class Projection {
    /** Receives the members of one entity. */
    interface Members {
        void partitionKey(String key);

        void rowKey(String key);

        void timestamp(long ticks);

        void property(PropertyCursor property);

        /** A selected property that the entity lacks. */
        void missing(String name);
    }

    private final PropertyCursor cursor = new PropertyCursor();
    private final @Nullable List<String> names;
    private final List<byte[]> encodedNames = new ArrayList<>();

    Projection(Selection selection) {
        names = selection.names();
        if (names != null) {
            names.forEach(name -> encodedNames.add(SortableText.encode(name)));
        }
    }

    void walk(Entity entity, Members members) {
        byte[] properties = entity.properties().bytes();
        cursor.reset(properties, properties.length);
        if (names == null) {
            members.partitionKey(entity.key().partitionKey());
            members.rowKey(entity.key().rowKey());
            members.timestamp(entity.timestamp());
            while (cursor.next()) {
                members.property(cursor);
            }
            return;
        }
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            switch (name) {
                case PropertyNames.PARTITION_KEY ->
                    members.partitionKey(entity.key().partitionKey());
                case PropertyNames.ROW_KEY -> members.rowKey(entity.key().rowKey());
                case PropertyNames.TIMESTAMP -> members.timestamp(entity.timestamp());
                default -> {
                    if (cursor.find(encodedNames.get(i))) {
                        members.property(cursor);
                    } else {
                        members.missing(name);
                    }
                }
            }
        }
    }
}
