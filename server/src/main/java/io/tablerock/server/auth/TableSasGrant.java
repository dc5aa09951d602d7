package io.tablerock.server.auth;

import static java.util.Objects.requireNonNullElse;

import io.tablerock.protocol.auth.SasToken;
import io.tablerock.protocol.auth.SasToken.Field;
import io.tablerock.protocol.model.EntityKey;
import io.tablerock.protocol.model.ServiceError;
import io.tablerock.protocol.model.TableName;
import io.tablerock.protocol.operation.Operation;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a service SAS allows: some permissions on the entities of one table, perhaps only between two keys. */
final class TableSasGrant implements Grant {
    private static final Pattern ORDERED_PERMISSIONS = Pattern.compile("r?a?u?d?");

    /** Keys hold no control characters, so none lies between a key and that key with this added. */
    private static final char JUST_AFTER = 1;

    private final TableName table;
    private final Permissions permissions;
    private final EntityKey start;
    /** Exclusive; null if the range has no end. */
    private final @Nullable EntityKey end;

    TableSasGrant(SasToken token, TableName table, String permissions) {
        if (!ORDERED_PERMISSIONS.matcher(token.get(Field.PERMISSIONS)).matches()) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        this.table = table;
        this.permissions = new Permissions(permissions);
        this.start = bound(token, Field.START_PARTITION_KEY, Field.START_ROW_KEY);
        EntityKey last = bound(token, Field.END_PARTITION_KEY, Field.END_ROW_KEY);
        this.end = last.partitionKey().isEmpty()
                ? null
                : last.rowKey().isEmpty()
                        ? new EntityKey(last.partitionKey() + JUST_AFTER, "")
                        : new EntityKey(last.partitionKey(), last.rowKey() + JUST_AFTER);
    }

    @Override
    public Operation admit(Operation operation) {
        if (!(operation instanceof Operation.OnEntities onEntities)
                || !onEntities.table().equals(table)) {
            throw ServiceError.AUTHORIZATION_FAILURE.exception();
        }
        permissions.requireFor(onEntities);
        if (operation instanceof Operation.QueryEntities query) {
            EntityKey from = Collections.max(List.of(start, requireNonNullElse(query.start(), start)));
            return new Operation.QueryEntities(query.table(), query.filter(), query.top(), from, end);
        }
        if (operation instanceof Operation.GetEntity get && !admits(get.key())) {
            throw ServiceError.RESOURCE_NOT_FOUND.exception();
        }
        if (operation instanceof Operation.WriteEntities transaction) {
            for (int i = 0; i < transaction.writes().size(); i++) {
                if (!admits(transaction.writes().get(i).key())) {
                    throw ServiceError.AUTHORIZATION_FAILURE.exception().at(i);
                }
            }
        }
        return operation;
    }

    private boolean admits(EntityKey key) {
        return key.compareTo(start) >= 0 && (end == null || key.compareTo(end) < 0);
    }

    private static EntityKey bound(SasToken token, Field partitionKey, Field rowKey) {
        EntityKey bound = new EntityKey(token.get(partitionKey), token.get(rowKey));
        // A zero would end the partition's key early in the store, and so move the bound.
        if ((bound.partitionKey().isEmpty() && !bound.rowKey().isEmpty())
                || bound.partitionKey().indexOf(0) >= 0) {
            throw ServiceError.AUTHENTICATION_FAILED.exception();
        }
        return bound;
    }
}
