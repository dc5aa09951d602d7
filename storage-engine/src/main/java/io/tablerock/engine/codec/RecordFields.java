package io.tablerock.engine.codec;

import io.tablerock.engine.store.StoreException;
import io.tablerock.protocol.model.PropertyCursor;
import io.tablerock.protocol.model.PropertyList;
import io.tablerock.protocol.model.SortableText;
import io.tablerock.protocol.model.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Catalogue records are {@link PropertyList}s, like entities: a later format adds a field by adding a name. The items of
 * a list are the fields {@code name0}, {@code name1} and so on; a nested record is a Binary.
 */
final class RecordFields {
    private final PropertyCursor cursor;

    RecordFields(byte[] record) {
        cursor = new PropertyList(record).cursor();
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
        return cursor.find(SortableText.encode(name));
    }

    long number(String name) {
        return require(name).number();
    }

    boolean flag(String name) {
        return number(name) != 0;
    }

    String text(String name) {
        return SortableText.decode(require(name).array(), cursor.valueStart(), cursor.valueEnd());
    }

    RecordFields record(String name) {
        return new RecordFields(Arrays.copyOfRange(require(name).array(), cursor.valueStart(), cursor.valueEnd()));
    }

    <T> List<T> list(String name, Function<String, T> readItem) {
        List<T> items = new ArrayList<>();
        while (has(name + items.size())) {
            items.add(readItem.apply(name + items.size()));
        }
        return List.copyOf(items);
    }

    private PropertyCursor require(String name) {
        if (!has(name)) {
            throw new StoreException("a catalogue record lacks its field " + name);
        }
        return cursor;
    }
}
