package io.tablerock.protocol.odata;

import io.tablerock.protocol.filter.QuotedText;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.PropertyNames;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.ServiceException;
import java.util.HashMap;
import java.util.Map;

/** Reads what stands between a resource's parentheses: {@code PartitionKey='p',RowKey='r'} or {@code 'table'}. */
final class KeyPredicate {
    private KeyPredicate() {}

    static String tableName(String predicate) {
        Map<String, String> keys = parse(predicate);
        String name = keys.getOrDefault("", keys.get(PropertyNames.TABLE_NAME));
        if (name == null || keys.size() != 1) {
            throw wrongKeys();
        }
        return name;
    }

    static EntityKey entityKey(String predicate) {
        Map<String, String> keys = parse(predicate);
        String partitionKey = keys.get(PropertyNames.PARTITION_KEY);
        String rowKey = keys.get(PropertyNames.ROW_KEY);
        if (partitionKey == null || rowKey == null || keys.size() != 2) {
            throw wrongKeys();
        }
        checkCharacters(partitionKey);
        checkCharacters(rowKey);
        return EntityKey.checked(partitionKey, rowKey);
    }

    /** Values by name; the name of a bare value is empty. */
    private static Map<String, String> parse(String predicate) {
        Map<String, String> keys = new HashMap<>(4);
        int at = 0;
        while (true) {
            int open = predicate.indexOf('\'', at);
            int end = QuotedText.endOf(predicate, open);
            require(end > 0);
            String label = predicate.substring(at, open).strip();
            require(label.isEmpty() || label.endsWith("="));
            String name = label.substring(0, Math.max(0, label.length() - 1)).strip();
            require(keys.put(name, QuotedText.unquote(predicate, open, end)) == null);
            if (end == predicate.length()) {
                return keys;
            }
            at = predicate.indexOf(',', end) + 1;
            require(at > 0 && predicate.substring(end, at - 1).isBlank());
        }
    }

    /** In a URL, Azure trips over a forbidden character before it gets as far as naming the key. */
    private static void checkCharacters(String key) {
        if (!EntityKey.isLegal(key)) {
            require(key.indexOf('/') < 0 && key.indexOf('\\') < 0);
            throw ServiceError.OUT_OF_RANGE_INPUT.exception();
        }
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw ServiceError.INVALID_QUERY_SYNTAX.exception();
        }
    }

    private static ServiceException wrongKeys() {
        return ServiceError.INVALID_INPUT.exception(
                "The number of keys specified in the URI does not match number of key properties for the resource.");
    }
}
