package io.tablerock.engine.codec;

import io.tablerock.protocol.model.EdmType;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Catalogue records are {@link PropertyList}s, like entities: a later format adds a field by adding a name. The items of
 * a list are the fields {@code name0}, {@code name1} and so on; a nested record is a Binary.
 */
final class RecordFields {
    private final Map<String, Value> fields = new HashMap<>();

    /** Records also come from backups, so one that is malformed throws rather than misleads. */
    RecordFields(byte[] record) {
        for (PropertyCursor field = PropertyList.checked(record).cursor(); field.next(); ) {
            fields.put(field.name(), field.value());
        }
    }

    static void addList(PropertyList.Builder record, String name, List<Value> items) {
        for (int i = 0; i < items.size(); i++) {
            record.add(name + i, items.get(i));
        }
    }

    static Value nested(PropertyList.Builder record) {
        return Value.of(record.build().bytes());
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    long number(String name) {
        return require(name, EdmType.INT32, EdmType.INT64).number();
    }

    long time(String name) {
        return require(name, EdmType.DATE_TIME).number();
    }

    boolean flag(String name) {
        return require(name, EdmType.BOOLEAN).number() != 0;
    }

    String text(String name) {
        byte[] text = require(name, EdmType.STRING).bytes();
        return SortableText.decode(text, 0, text.length);
    }

    byte[] bytes(String name) {
        return require(name, EdmType.BINARY).bytes();
    }

    RecordFields record(String name) {
        return new RecordFields(bytes(name));
    }

    <T> List<T> list(String name, Function<String, T> readItem) {
        List<T> items = new ArrayList<>();
        while (has(name + items.size())) {
            items.add(readItem.apply(name + items.size()));
        }
        return List.copyOf(items);
    }

    private Value require(String name, EdmType... types) {
        Value value = fields.get(name);
        if (value == null || !List.of(types).contains(value.type())) {
            throw new IllegalArgumentException("a catalogue record lacks its field " + name);
        }
        return value;
    }
}
