package io.tablerock.protocol.odata;

import io.tablerock.protocol.http.PercentEncoding;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.payload.EntitySet;

/** What the path of a request names. Table names are not checked here: a bad one fails differently by operation. */
sealed interface Resource {
    record Service() implements Resource {}

    record Batch() implements Resource {}

    record Tables() implements Resource {}

    record Table(String name) implements Resource {}

    record Entities(String table) implements Resource {}

    record OneEntity(String table, EntityKey key) implements Resource {}

    /** Reads the path that follows the account, with or without its leading slash. */
    static Resource parse(String encodedPath) {
        int start = encodedPath.startsWith("/") ? 1 : 0;
        int end = Math.max(start, encodedPath.length() - (encodedPath.endsWith("/") ? 1 : 0));
        String path = PercentEncoding.decode(encodedPath.substring(start, end));
        if (path.endsWith("/$count") || path.equals("$metadata")) {
            throw ServiceError.NOT_IMPLEMENTED.exception();
        }
        int open = path.indexOf('(');
        String name = open < 0 ? path : path.substring(0, open);
        if (name.indexOf('/') >= 0) {
            throw ServiceError.INVALID_URI.exception();
        }
        if (open >= 0 && !path.endsWith(")")) {
            throw ServiceError.INVALID_QUERY_SYNTAX.exception();
        }
        String predicate =
                open < 0 ? "" : path.substring(open + 1, path.length() - 1).strip();
        if (name.equalsIgnoreCase(EntitySet.TABLES)) {
            return predicate.isEmpty() ? new Tables() : new Table(KeyPredicate.tableName(predicate));
        }
        if (!predicate.isEmpty()) {
            return new OneEntity(name, KeyPredicate.entityKey(predicate));
        }
        return path.isEmpty() ? new Service() : path.equals("$batch") ? new Batch() : new Entities(name);
    }
}
